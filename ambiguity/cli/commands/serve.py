"""`ambiguity serve`."""

import sys
import threading
import webbrowser
from typing import Annotated

from typer import Option

from ambiguity.cli.output import note, say
from ambiguity.web.asked import Limits


def command(
    port: Annotated[int, Option(metavar="N", help="0 takes any free port.")] = 8642,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Open a live board in the browser, served from this machine.

    Example: ambiguity serve
    """
    from ambiguity.web.server import serve

    def announce(address: str) -> None:
        say(f"The board is at {address}")
        sys.stdout.flush()
        note("Ctrl-C stops the server")
        if not no_browser:
            # Some browsers keep their caller waiting until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serve(port, Limits(), announce)
