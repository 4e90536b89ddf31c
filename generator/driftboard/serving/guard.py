"""Run a program for as long as standard input stays open, then stop it and all that it started.

The system closes that pipe however the parent ends, `kill -9` included. This file runs as a script,
with the standard library alone.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading

GRACE_S = 5


def _stop(child: "subprocess.Popen[bytes]") -> None:
    child.terminate()
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(GRACE_S)
    child.kill()


def _stop_when_orphaned(child: "subprocess.Popen[bytes]") -> None:
    os.read(0, 1)
    _stop(child)


def main(command: list[str]) -> int:
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        sys.stderr.write(f"error: {error}\n")
        return 127
    signal.signal(signal.SIGTERM, lambda *_: child.kill())
    threading.Thread(target=_stop_when_orphaned, args=(child,), daemon=True).start()
    code = child.wait()
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)  # workers that it left behind
    return code if code >= 0 else 128 - code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
