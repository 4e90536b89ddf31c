"""Where requests go, and which key may go with them."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from driftboard.core.digests import digest_data
from driftboard.core.errors import Refusal
from driftboard.core.experiment import http_url
from driftboard.providers.vendors import AZURE_HOSTS

Protocol = Literal["openai", "anthropic"]

VENDOR_URLS = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}
_HIDDEN = "[key]"
_SHORTEST_SECRET = 8  # a shorter key is a placeholder such as "x", and an ordinary word in a reply
_LONGEST_WORD = 15
_LONGEST_ERROR = 500
_SHORTEST_EXTRA = 3  # a shorter value would hide every such number in an error
_VARIABLE = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_OWN_HEADERS = ("content-length", "content-type", "transfer-encoding", "connection")
_MASKED_KEY = re.compile(r"[\w-]*\*{4,}[\w-]*")
_FOLDERS = re.compile(r"""(?:file://|(?<![\w:/.]))(?:[A-Za-z]:|~)?(?:[/\\]+[^\s/\\"']+)+[/\\]+""")


@dataclass(frozen=True)
class Endpoint:
    protocol: Protocol
    base_url: str | None = None  # None: the vendor's own
    key: str | None = field(default=None, repr=False)
    key_variable: str | None = None
    proxy_variable: str | None = None  # set when `base_url` is the environment's address for the vendor
    headers: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # with lower-case names
    query: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    secrets: tuple[str, ...] = field(default=(), repr=False)  # the values in those two that may be keys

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
    def is_azure(self) -> bool:
        return _host(self.url).endswith(AZURE_HOSTS)

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(_host(self.url)).is_loopback
        except ValueError:
            return _host(self.url) == "localhost"

    def without_key(self, text: str) -> str:
        for secret in (*self.secrets, self.key or ""):
            if len(secret) >= _SHORTEST_SECRET:
                text = _spellings(secret).sub(_HIDDEN, text)
        return text

    def storable_error(self, words: str) -> str:
        """A server's complaint on one short line, without the key, an extra's value or any folder."""
        words = self.without_key(words)[: _LONGEST_ERROR * 4]
        extras = [value for _, value in self.headers + self.query] + [*self.secrets]
        values = {self.key, *(value for value in extras if len(value) >= _SHORTEST_EXTRA)}
        for name, _ in self.query:  # in an address, where a value is spelt another way
            words = re.sub(rf"(?<=[?&]{re.escape(name)}=)[^&\s\"']+", _HIDDEN, words)
        for value in sorted(filter(None, values), key=len, reverse=True):
            words = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", _HIDDEN, words)
        words = _FOLDERS.sub("", _MASKED_KEY.sub(_HIDDEN, words))
        return " ".join(words.split())[:_LONGEST_ERROR].encode("utf-8", "replace").decode("utf-8")


@cache
def _spellings(secret: str) -> re.Pattern[str]:
    """As it is, or with any of its marks encoded as in an address."""

    def forms(character: str) -> str:
        if character.isascii() and character.isalnum():
            return character
        encoded = "".join(f"%{byte:02X}" for byte in character.encode("utf-8", "replace"))
        plus = r"|\+" * (character == " ")
        return f"(?:(?i:{encoded})|{re.escape(character)}{plus})"

    return re.compile("".join(map(forms, secret)))


def key_variable(protocol: str, base_url: str | None, api_key_env: str | None) -> str | None:
    """The variable whose value goes to an endpoint. The vendor's goes elsewhere only if it is named."""
    return api_key_env or (None if base_url else f"{protocol.upper()}_API_KEY")


def extra_variables(*extras: Mapping[str, str]) -> list[str]:
    """The environment variables that `extra_headers` and `extra_query` read."""
    return sorted({name for extra in extras for value in extra.values() for name in _VARIABLE.findall(value)})


def find_endpoint(
    protocol: Protocol,
    base_url: str | None,
    api_key_env: str | None,
    *,
    user: str,
    headers: Mapping[str, str] | None = None,
    query: Mapping[str, str] | None = None,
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
    headers, query = headers or {}, query or {}
    for name in headers:
        if not _HEADER_NAME.fullmatch(name) or name.lower() in _OWN_HEADERS:
            raise Refusal(f"{user}: extra_headers.{name}: no header of this name can be set. Remove it.")
    endpoint = Endpoint(
        protocol,
        base_url,
        key,
        variable,
        headers=tuple(
            {name.lower(): value for name, value in _filled(headers, f"{user}: extra_headers")}.items()
        ),
        query=tuple(_filled(query, f"{user}: extra_query")),
        secrets=_secrets(headers, query),
    )
    proxy = os.environ.get(setting := proxy_variable(protocol), "").strip()
    if base_url or not proxy or _host(proxy) == _host(VENDOR_URLS[protocol]):
        return endpoint
    try:
        return replace(endpoint, base_url=http_url(proxy), proxy_variable=setting)
    except ValueError:
        raise Refusal(
            f"{user}: {setting} must be an address such as https://proxy.example/v1, with no user, password "
            "or query. Set it again, or unset it."
        ) from None


def _filled(extras: Mapping[str, str], where: str) -> list[tuple[str, str]]:
    filled = []
    for name, written in extras.items():
        for variable in _VARIABLE.findall(written):
            if not os.environ.get(variable, "").strip():
                raise Refusal(
                    f"{where}.{name}: the value is missing. Set the environment variable {variable}."
                )
        if "${" in _VARIABLE.sub("", written):
            raise Refusal(f"{where}.{name}: write a variable as ${{NAME}}, with letters, digits and _ only.")
        value = _VARIABLE.sub(lambda found: os.environ[found[1]].strip(), written).strip()
        if where.endswith("headers") and not re.fullmatch(r"[ -~]*", value):
            raise Refusal(
                f"{where}.{name}: a header cannot hold a line break or non-ASCII text. Set it again."
            )
        filled.append((name, value))
    return filled


def _secrets(*extras: Mapping[str, str]) -> tuple[str, ...]:
    """What is hidden in replies too. Plain words are not: a header may hold `emergency`."""
    written = [word for extra in extras for value in extra.values() for word in value.split()]
    from_environment = [os.environ[name].strip() for name in extra_variables(*extras)]
    return tuple(
        value for value in [*from_environment, *written] if not value.isalpha() or len(value) > _LONGEST_WORD
    )


def proxy_variable(protocol: str) -> str:
    """The variable in which the vendor's SDK, and so its users, name another address for the vendor."""
    return f"{protocol.upper()}_BASE_URL"


def _host(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
