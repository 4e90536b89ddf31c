"""The engine ends with the process that started it."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from driftboard.core.errors import Refusal
from driftboard.serving.process import free_port, started
from support.serving import still_running

SERVE = """
import pathlib, signal, sys
from driftboard import serving
from support.serving import cell
signal.signal(signal.SIGINT, signal.default_int_handler)
with serving.serve(cell(quantization="q8_0"), pathlib.Path(), context_tokens=256):
    print("ready", flush=True)
    sys.stdin.readline()
    raise RuntimeError("a crash")
"""


@pytest.mark.parametrize("ending", ["crash", "SIGINT", "SIGTERM", "SIGKILL"])
def test_the_server_is_stopped(tmp_path, ending):
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1]), "TMPDIR": str(tmp_path)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-c", SERVE], env=environment, start_new_session=True, **pipes
    ) as run:
        assert run.stdout.readline() == b"ready\n", run.stderr.read()
        children = psutil.Process(run.pid).children(recursive=True)
        assert "llama-server" in [child.name() for child in children]
        if ending == "crash":
            run.communicate(b"\n")
        else:
            os.killpg(run.pid, getattr(signal, ending))
            run.wait()
    assert still_running(children) == []


def test_a_worker_that_the_server_leaves_behind_is_stopped():
    with started(["sh", "-c", "sleep 600 & echo $!; wait"]) as program:
        program.wait_until(lambda: program.log().endswith("\n"), 60)
        worker = psutil.Process(int(program.log()))
    assert still_running([worker]) == []


def test_a_program_that_does_not_hold_the_port_is_not_taken_for_the_server():
    with started(["sleep", "600"]) as program, pytest.raises(Refusal, match="did not keep to"):
        program.require_loopback(free_port())
