"""What one request may take."""

from typing import NamedTuple

MAX_CELLS = 512 * 512


class Limits(NamedTuple):
    file_mb: int = 64
    seconds: float = 30
    """Work stops by itself after these, and says what it has proved. Compiling does not count."""
    spare_seconds: float = 5
    """Work that has not stopped after these too is ended."""
    memory_mb: int = 2048

    @property
    def request_bytes(self) -> int:
        """Base64 makes four bytes of three, and a board may come with the file."""
        return (self.file_mb << 20) * 4 // 3 + 2 * MAX_CELLS
