"""Starting the peers on loopback, each set up for its best speed on one core."""

import json
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import httpx

from tests.server import ROOT, Server, free_port, serve

PACKAGES = ["mlserver==1.7.*", "httptools"]
"""With the faster HTTP parser that the other contestants have too."""
ENVIRONMENT = Path.home() / ".cache" / "neurontrace" / "mlserver"


def under_uvicorn(module: str) -> AbstractContextManager[Server]:
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", f"benchmarks.peers.{module}:app", f"--port={port}"]
    quiet = ["--log-level=warning", "--no-access-log", "--no-server-header", "--no-proxy-headers"]
    return serve([*command, "--host=127.0.0.1", *quiet], port=port)


def install_mlserver() -> Path:
    """In an environment of its own, since it pins other versions of FastAPI and pydantic."""
    command = ENVIRONMENT / "bin" / "mlserver"
    if not command.exists():
        print(f"Installing MLServer into {ENVIRONMENT} …", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
        subprocess.run([ENVIRONMENT / "bin" / "pip", "install", "--quiet", *PACKAGES], check=True)
    return command


@contextmanager
def mlserver(grpc_port: int) -> Iterator[Server]:
    port = free_port()
    settings = {
        "host": "127.0.0.1",
        "http_port": port,
        "grpc_port": grpc_port,
        "grpc_max_message_length": 32 * 2**20,
        "metrics_endpoint": None,
        "parallel_workers": 0,
        "gzip_enabled": False,
        "debug": False,
    }
    model = {"name": "two-layer", "implementation": "benchmarks.peers.mlserver_model.TwoLayer"}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "settings.json").write_text(json.dumps(settings))
        Path(folder, "model-settings.json").write_text(json.dumps(model))
        command = ["env", f"PYTHONPATH={ROOT}", install_mlserver(), "start", folder]
        with serve(command, cwd=folder, port=port) as server:
            for _ in range(100):
                if httpx.get(f"{server.url}/v2/models/two-layer/ready", trust_env=False).is_success:
                    break
                time.sleep(0.1)
            yield server


@contextmanager
def grpc_client() -> Iterator[Callable[..., Any]]:
    """Gives a way to call the functions of mlserver_client.py by name."""
    command = [install_mlserver().with_name("python"), "-m", "benchmarks.peers.mlserver_client"]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as load:

        def ask(function: str, *arguments: object) -> Any:
            pickle.dump((function, arguments), load.stdin)
            load.stdin.flush()
            return pickle.load(load.stdout)

        yield ask
