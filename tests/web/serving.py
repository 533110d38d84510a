"""A server in a process of its own, and questions as the page puts them."""

import base64
import json
import signal
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import ambiguity
from ambiguity.bench.families import instance
from ambiguity.web.answers import board
from tests.boards import state

SERVE = [sys.executable, "-m", "ambiguity", "serve", "--no-browser", "--port"]
EXAMPLES = Path(ambiguity.__file__).parent / "web/page/examples"
PATIENCE = 240  # In seconds. With an empty cache, some questions compile first.


def check(text, total=None, **switches):
    return {"question": "check", "board": board(state(text, total)), **switches}


def opening(content, *chosen, number=1):
    """Each choice is a means, a value, and the section of the file that it was made for."""
    file = base64.b64encode(content.encode() if isinstance(content, str) else content).decode()
    taken = [dict(zip(("means", "value", "section"), choice, strict=True)) for choice in chosen]
    return {"question": "open", "file": file, "chosen": taken, "number": number}


@cache
def hard_state():
    """Return a state that takes minutes."""
    return instance("circuit-32", 1, 0).state


class Server:
    def __init__(self, process):
        self.process = process
        self.address = process.stdout.readline().split()[-1]
        self.port = urlsplit(self.address).port

    @contextmanager
    def request(self, method, path, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request(method, path, body, headers or {})
            with connection.getresponse() as response:
                yield response

    def status_of(self, *request, **options):
        with self.request(*request, **options) as response:
            return response.status

    @contextmanager
    def asking(self, question):
        with self.request("POST", "/ask", json.dumps(question)) as response:
            yield map(json.loads, response)

    def ask(self, question):
        with self.asking(question) as parts:
            return {key: value for part in parts for key, value in part.items()}


@contextmanager
def serving(command=(*SERVE, "0"), **options):
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c, **options
    ) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


class Restartable(ExitStack):
    """A server that can be stopped, and started again on its port."""

    port = 0

    def start(self):
        server = self.enter_context(serving((*SERVE, str(self.port))))
        self.address, self.port = server.address, server.port
        return self

    def stop(self):
        self.close()
