"""Read what a server says about itself. A server that the user runs is only ever sent GET."""

import re
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

if TYPE_CHECKING:
    import httpx2

_TIMEOUT_S = 15
_WORK_TIMEOUT_S = 600
_SAMPLE = re.compile(r"^([\w:]+)(\{.*\})? +([-+]?\d[\d.eE+-]*)", re.MULTILINE)


class Probe:
    def __init__(self, root: str, api_key: str | None) -> None:
        import httpx2

        self._root = root
        self._client = httpx2.Client(
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            timeout=_TIMEOUT_S,
            follow_redirects=False,
            limits=httpx2.Limits(max_keepalive_connections=0),
            trust_env=urlsplit(root).hostname not in ("127.0.0.1", "::1", "localhost"),  # no proxy for these
        )

    def answers(self, path: str) -> bool:
        return self._get(path) is not None

    def json(self, path: str, *keys: str) -> Any:
        """The value under `keys`, or None if the server does not tell."""
        response = self._get(path)
        try:
            return None if response is None else dig(response.json(), *keys)
        except ValueError:
            return None

    def post(self, path: str, body: Any, *keys: str) -> Any:
        import httpx2

        try:
            response = self._client.post(self._root + path, json=body, timeout=_WORK_TIMEOUT_S)
            return dig(response.json(), *keys)
        except (httpx2.HTTPError, ValueError):
            return None

    def metrics(self) -> "Metrics":
        response = self._get("/metrics")
        return Metrics("" if response is None else response.text)

    def _get(self, path: str) -> "httpx2.Response | None":
        import httpx2

        try:
            response = self._client.get(self._root + path)
        except (httpx2.HTTPError, httpx2.InvalidURL):
            return None
        return response if response.is_success else None


class Metrics:
    """A page in Prometheus's text format."""

    def __init__(self, page: str) -> None:
        self._samples = _SAMPLE.findall(page)

    def total(self, name: str) -> float | None:
        values = [float(value) for found, _, value in self._samples if found == name]
        return sum(values) if values else None

    def label(self, name: str, label: str) -> str | None:
        labels = "".join(labels for found, labels, _ in self._samples if found == name)
        match = re.search(rf'[{{,]{label}="([^"]*)"', labels)
        return match[1] if match else None


def dig(document: Any, *keys: str) -> Any:
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document
