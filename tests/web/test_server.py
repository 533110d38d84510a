"""The server as a process."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from ambiguity.web.answers import board
from tests.web.serving import check, hard_state, opening, serving

TIGHT = """
from ambiguity.web.asked import Limits
from ambiguity.web.server import serve
serve(0, Limits(file_mb=1), lambda address: print(address, flush=True))
"""


def hard_question():
    return {"question": "check", "board": board(hard_state())}


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def wait_until_ended(processes):
    for _ in range(600):
        if all(map(has_ended, processes)):
            return
        time.sleep(0.05)
    raise AssertionError("a worker outlived its server")


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


def test_another_host_or_origin_is_refused(server):
    own = f"localhost:{server.port}"
    assert server.status_of("GET", "/", headers={"Host": own, "Origin": f"http://{own}"}) == 200
    hosts = [{"Host": name} for name in (f"example.test:{server.port}", "localhost", f"{own}.test")]
    origins = [{"Origin": name} for name in ("http://example.test", "null", "http://127.0.0.1:1")]
    for headers in hosts + origins:
        assert server.status_of("GET", "/", headers=headers) == 403
        assert server.status_of("POST", "/ask", json.dumps(check("H1")), headers) == 403


def test_only_the_files_of_the_page_are_served(server):
    with server.request("GET", "/main.js") as response:
        assert response.headers["Content-Type"].startswith("text/javascript")
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    for path in ("/../server.py", "/%2e%2e/server.py", "/examples", "/%00"):
        assert server.status_of("GET", path) == 404


def test_hard_boards_and_bad_files_hold_up_no_other_question(server):
    with server.asking(hard_question()), server.asking(hard_question()):
        assert "damaged" in server.ask(opening(b"*rmv\0" + bytes(99)))["failure"]["text"]
        assert server.ask(check("HHH/121"))["verdict"]["kind"] == "safe-move"


def test_workers_that_die_are_replaced(server):
    workers = []
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            if "ambiguity.web.child" in child.cmdline():
                workers.append(child)
                child.kill()
    assert workers
    wait_until_ended(workers)
    assert server.ask(check("HHH/121"))["verdict"]["kind"] == "safe-move"


def test_a_port_in_use_is_a_clear_error(cli):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = cli("serve", "--port", port, "--no-browser")
    assert result.status == 2
    assert result.err == f"error: port {port} is in use: choose another with --port N\n"
    assert cli("serve", "--port", 70000).status == 2


def test_help_loads_no_server():
    code = "import sys, ambiguity.cli.commands.serve; "
    code += "sys.exit(bool({'starlette', 'uvicorn'} & {*sys.modules}))"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_ctrl_c_stops_the_server_and_its_workers_in_mid_question():
    with serving(stderr=subprocess.PIPE) as server, server.asking(hard_question()) as parts:
        workers = psutil.Process(server.process.pid).children()
        server.process.send_signal(signal.SIGINT)
        assert list(parts)[-1]["waitsFor"] == "The server has stopped."
        assert server.process.wait(30) == 130
        assert server.process.stderr.read() == "note: Ctrl-C stops the server\n"
    assert workers
    wait_until_ended(workers)


def test_with_an_empty_cache_compiling_is_shown_and_holds_up_no_plain_verdict(tmp_path):
    empty = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with serving([sys.executable, "-c", TIGHT], env=empty) as server:
        assert server.ask(check("HH/11") | {"question": "odds"})["percents"] == [50, 50]
        with server.request("POST", "/ask", bytes(2 << 20)) as response:
            assert (response.status, response.read()) == (
                413,
                b"The input is beyond the limit of 1 MB.",
            )
        with server.asking(hard_question()) as parts:
            assert next(parts) == {"compiling": True}
            workers = psutil.Process(server.process.pid).children()
    wait_until_ended(workers)  # The server was killed, and had no chance to end them.
