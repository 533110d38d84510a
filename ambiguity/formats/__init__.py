"""One module for each board format, and the recogniser."""
