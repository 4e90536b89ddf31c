"""A web server for one folder, which only this machine can reach."""

from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from driftboard.core.errors import Refusal

LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8765  # not 8000, which a local vLLM wants


class _Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".gz": "application/gzip"}

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        # A preview holds unpublished results, which a page of another site must not read by renaming itself.
        if self.headers.get("Host", "").rsplit(":", 1)[0].lower() not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, f"Open the preview at {LOOPBACK} or localhost")
            return False
        return True

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line."""


def listening(folder: Path, port: int | None) -> ThreadingHTTPServer:
    """A server that is bound, and answers once `serve_forever` is called. By default any port will do."""
    handler = partial(_Handler, directory=str(folder))
    try:
        return ThreadingHTTPServer((LOOPBACK, _USUAL_PORT if port is None else port), handler)
    except OSError as error:
        if port is None:
            return listening(folder, 0)
        raise Refusal(f"port {port}: {error.strerror}. Name another, or leave --port out.") from None
