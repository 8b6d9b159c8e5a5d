"""A real Redis and a real S3 server on loopback, each with throw-away keys."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.palestra.hosting.conftest import PATIENCE, Palestra

# boto3 is given its keys and its endpoint, and may look for no others.
NO_AWS = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "NO_PROXY": "127.0.0.1",
    "no_proxy": "127.0.0.1",
}


@contextmanager
def _running(command, port, folder):
    with (folder / f"{port}.log").open("w") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, cwd=folder)
    try:
        deadline = time.monotonic() + PATIENCE
        while True:
            assert process.poll() is None, (folder / f"{port}.log").read_text()
            assert time.monotonic() < deadline
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def redis_server(folder):
    """Yields a value for PALESTRA_REDIS_URL, and the process."""
    program = shutil.which("valkey-server") or shutil.which("redis-server") or pytest.skip("Redis is missing")
    port = Palestra.free_port()
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--requirepass", "dummy/word"]
    with _running([program, *options], port, folder) as process:
        yield f"redis://:dummy%2Fword@127.0.0.1:{port}/0", process


@contextmanager
def s3_server(folder):
    """Yields a value for PALESTRA_S3_URL, and the folder that holds what is under its prefix."""
    program = shutil.which("rclone") or pytest.skip("rclone is missing")
    port, store = Palestra.free_port(), folder / "s3"
    (store / "club").mkdir(parents=True)
    options = [
        f"--addr=127.0.0.1:{port}",
        "--auth-key=dummy,dummy/secret",
        "--config=",
        f"--cache-dir={folder}",
    ]
    with _running([program, "serve", "s3", *options, store], port, folder):
        yield f"http://dummy:dummy%2Fsecret@127.0.0.1:{port}/club/site", store / "club" / "site"
