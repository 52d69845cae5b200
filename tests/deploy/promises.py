"""What every installed copy must do, however it was packed."""

import re
import socket
import time

import httpx
import pytest

from tests.server import ROOT

PERCEPTRON = b'{"x": [1, 1], "w": [0.5, 0.5], "b": -0.7}'
HEAVY = {"network": "xor", "x": [[0, 1], [1, 1]] * 10_000, "detail": "output"}
MODELS = ROOT / "tests" / "data" / "models"
SITE = ROOT / "examples" / "site"


def client(url, **options):
    return httpx.Client(base_url=url, timeout=120, trust_env=False, **options)


def static_folder(page):
    return re.search(r"static/\w+/", page.text)[0]


def serves_the_whole_app(web):
    for address in ("/", "/?lang=ko&lesson=xor", "/docs"):
        page = web.get(address).raise_for_status()
        files = re.findall(r'(?:src|href)="(static/[^"]+)"', page.text)
        assert len(files) >= (4 if address == "/docs" else 3)
        for file in [*files, static_folder(page) + "vendor/math.ttf"]:
            web.get(file).raise_for_status()
    assert "/api/forward" in web.get("/openapi.json").json()["paths"]
    assert web.get("/api/networks/digits").json()["input_shape"] == [28, 28]
    assert web.post("/api/perceptron", content=PERCEPTRON).json()["y"] == 1
    assert web.post("/api/train", json={"sizes": [4, 3], "data": "iris"}).json()["history"]
    # These two start processes of their own.
    assert web.post("/api/forward", json=HEAVY).json()["y"] == [[1], [0]] * 10_000
    assert imported(web, "keras_sequential.keras")["layers"]


def imported(web, name):
    reply = web.post("/api/import", files={"file": (name, (MODELS / name).read_bytes())})
    assert reply.status_code == 200, reply.text
    return reply.json()["network"]


def drains(port, stop):
    """A request that is half sent when `stop` is called still gets its answer."""
    head = b"POST /api/perceptron HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\n"
    with socket.create_connection(("127.0.0.1", port), 30) as line, line.makefile("rb") as reply:
        line.sendall(head + b"Content-Length: %d\r\n\r\n" % len(PERCEPTRON))
        assert b" 100 " in reply.readline()
        stop()
        with pytest.raises((ConnectionRefusedError, ConnectionResetError)):
            for _ in range(400):
                socket.create_connection(("127.0.0.1", port), 30).close()
                time.sleep(0.05)
        line.sendall(PERCEPTRON)
        assert reply.read().endswith(b'"y":1.0}')
