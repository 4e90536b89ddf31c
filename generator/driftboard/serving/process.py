"""Programs that driftboard starts: logged to a file, watched, and never left running."""

import contextlib
import ipaddress
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import psutil

from driftboard.core.errors import Refusal
from driftboard.serving import guard

LOOPBACK = "127.0.0.1"
_POLL_S = 0.05
_COMPLAINT = re.compile(r"error|failed|invalid|cannot|unable|no space", re.IGNORECASE)


class Program:
    def __init__(self, name: str, guard_process: "subprocess.Popen[bytes]", log: Path) -> None:
        self.name = name
        self._guard = guard_process
        self._log = log
        self._peak_bytes = 0

    def log(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def exit_code(self) -> int | None:
        return self._guard.poll()

    def complaint(self) -> str:
        """Why it stopped, in its own words and on one line."""
        lines = [" ".join(line.split()) for line in self.log().splitlines() if line.strip()]
        reasons = [line for line in lines if _COMPLAINT.search(line)][-4:] or lines[-2:]
        return f"{self.name} stopped with code {self.exit_code()}: {' / '.join(reasons)[-800:]}"

    def wait_until(self, ready: Callable[[], bool], timeout_s: float) -> None:
        deadline = time.monotonic() + timeout_s
        while not ready():
            if self.exit_code() is not None:
                raise Refusal(f"{self.complaint()}. Check the model and the variant's settings.")
            if time.monotonic() > deadline:
                raise Refusal(f"{self.name} was not ready after {timeout_s:.0f} s. Try a smaller model.")
            time.sleep(_POLL_S)

    def require_loopback(self, port: int) -> None:
        """Whatever its flags and configuration files said, it holds this port, and on loopback alone."""
        addresses = {
            connection.laddr.ip
            for process in self._processes()
            for connection in process.net_connections("tcp")
            if connection.status == psutil.CONN_LISTEN and connection.laddr and connection.laddr.port == port
        }
        if not addresses or not all(ipaddress.ip_address(address).is_loopback for address in addresses):
            raise Refusal(f"{self.name} did not keep to {LOOPBACK}:{port}. Check its configuration files.")

    def peak_memory_mb(self) -> float | None:
        """The most resident memory seen since `watch_memory`, in MiB."""
        self._sample(self._processes())
        return round(self._peak_bytes / 2**20, 1) or None

    def watch_memory(self) -> None:
        def watch(processes: list[psutil.Process]) -> None:
            while self.exit_code() is None:
                self._sample(processes)
                time.sleep(4 * _POLL_S)

        threading.Thread(target=watch, args=(self._processes(),), daemon=True).start()

    def _sample(self, processes: list[psutil.Process]) -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            self._peak_bytes = max(self._peak_bytes, sum(process.memory_info().rss for process in processes))

    def _processes(self) -> list[psutil.Process]:
        try:
            return psutil.Process(self._guard.pid).children(recursive=True)
        except psutil.NoSuchProcess:
            return []


@contextlib.contextmanager
def started(
    command: Sequence[str | Path], environment: Mapping[str, str] | None = None, folder: Path | None = None
) -> Iterator[Program]:
    with tempfile.TemporaryDirectory(prefix="driftboard-") as scratch:
        log = Path(scratch) / "log"
        # In a session of its own, so that Ctrl-C reaches driftboard first and fails no request in flight.
        with (
            log.open("wb") as output,
            subprocess.Popen(
                [sys.executable, "-I", "-S", guard.__file__, *command],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=subprocess.STDOUT,
                env=environment,
                cwd=folder,
                start_new_session=True,
            ) as process,
        ):
            try:
                yield Program(Path(command[0]).name, process, log)
            finally:
                process.communicate()  # closes the pipe, and waits for the guard to stop the program


def run_to_end(
    command: Sequence[str | Path],
    remedy: str,
    environment: Mapping[str, str] | None = None,
    watch: Callable[[str], None] | None = None,
) -> str:
    """Return the program's output. `watch` is given all of it so far, now and then."""
    with started(command, environment) as program:
        while program.exit_code() is None:
            time.sleep(_POLL_S if watch is None else 10 * _POLL_S)
            if watch is not None:
                watch(program.log())
        if program.exit_code():
            raise Refusal(f"{program.complaint()}. {remedy}")
        return program.log()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])
