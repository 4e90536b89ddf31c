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
    extensions_map = {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
        ".gz": "application/gzip",
    }

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        # A preview holds unpublished results, which a page of another site must not read by renaming itself.
        if self.headers.get("Host", "").rsplit(":", 1)[0].lower() not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, f"Open the preview at {LOOPBACK} or localhost")
            return False
        return True

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """A missing page is answered as a static host would answer it, with the site's own."""
        page = Path(self.directory, "404.html")
        if code != HTTPStatus.NOT_FOUND or not page.is_file():
            super().send_error(code, message, explain)
            return
        content = page.read_bytes()
        self.send_response(code)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def list_directory(self, path: Any) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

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
