"""Where requests go, and which key may go with them."""

import os
import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from driftboard.core.digests import digest_data
from driftboard.core.errors import Refusal
from driftboard.core.experiment import http_url

Protocol = Literal["openai", "anthropic"]

VENDOR_URLS = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}
_HIDDEN = "[key]"
_SHORTEST_SECRET = 8  # a shorter key is a placeholder such as "x", and an ordinary word in a reply
_LONGEST_ERROR = 500
_MASKED_KEY = re.compile(r"[\w-]*\*{4,}[\w-]*")
_FOLDERS = re.compile(r"""(?:file://|(?<![\w:/.]))(?:[A-Za-z]:|~)?(?:[/\\]+[^\s/\\"']+)+[/\\]+""")


@dataclass(frozen=True)
class Endpoint:
    protocol: Protocol
    base_url: str | None = None  # None: the vendor's own
    key: str | None = field(default=None, repr=False)
    key_variable: str | None = None
    proxy_variable: str | None = None  # set when `base_url` is the environment's address for the vendor

    @property
    def proxy_digest(self) -> str | None:
        return digest_data(self.url.removesuffix("/v1")) if self.proxy_variable else None

    def proxy_note(self, whose: str) -> str:
        return (
            f"{self.proxy_variable} is set, so {whose} requests and the key in {self.key_variable} go to "
            f"{self.url} in place of the vendor."
        )

    @property
    def url(self) -> str:
        return self.base_url or VENDOR_URLS[self.protocol]

    @property
    def is_vendor(self) -> bool:
        return self.url.startswith("https://") and _host(self.url) == _host(VENDOR_URLS[self.protocol])

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(_host(self.url)).is_loopback
        except ValueError:
            return _host(self.url) == "localhost"

    def without_key(self, text: str) -> str:
        return text.replace(self.key, _HIDDEN) if self.key and len(self.key) >= _SHORTEST_SECRET else text

    def storable_error(self, words: str) -> str:
        """A server's complaint on one short line, without the key or any folder."""
        words = self.without_key(words)[: _LONGEST_ERROR * 4]
        if self.key:
            words = re.sub(rf"(?<!\w){re.escape(self.key)}(?!\w)", _HIDDEN, words)
        words = _FOLDERS.sub("", _MASKED_KEY.sub(_HIDDEN, words))
        return " ".join(words.split())[:_LONGEST_ERROR].encode("utf-8", "replace").decode("utf-8")


def key_variable(protocol: str, base_url: str | None, api_key_env: str | None) -> str | None:
    """The variable whose value goes to an endpoint. The vendor's goes elsewhere only if it is named."""
    return api_key_env or (None if base_url else f"{protocol.upper()}_API_KEY")


def find_endpoint(
    protocol: Protocol, base_url: str | None, api_key_env: str | None, *, user: str
) -> Endpoint:
    """The endpoint with its key from the environment. `user` names the cell or the judge in a refusal."""
    variable = key_variable(protocol, base_url, api_key_env)
    key = os.environ.get(variable, "").strip() if variable else None
    if variable and not key:
        raise Refusal(f"{user}: the key is missing. Set the environment variable {variable}.")
    if key and not re.fullmatch(r"[ -~]+", key):
        raise Refusal(
            f"{user}: {variable} holds a line break or another character that no key has. Set it again."
        )
    proxy = os.environ.get(setting := proxy_variable(protocol), "").strip()
    if base_url or not proxy or _host(proxy) == _host(VENDOR_URLS[protocol]):
        return Endpoint(protocol, base_url, key, variable)
    try:
        return Endpoint(protocol, http_url(proxy), key, variable, setting)
    except ValueError:
        raise Refusal(
            f"{user}: {setting} must be an address such as https://proxy.example/v1, with no user, password "
            "or query. Set it again, or unset it."
        ) from None


def proxy_variable(protocol: str) -> str:
    """The variable in which the vendor's SDK, and so its users, name another address for the vendor."""
    return f"{protocol.upper()}_BASE_URL"


def _host(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
