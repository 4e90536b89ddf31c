"""Tables on the Hub or at an address, fetched once into the user's caches."""

import hashlib
from pathlib import Path
from urllib.parse import unquote, urlsplit

from driftboard.core import limits
from driftboard.core.errors import Refusal
from driftboard.core.table_entry import HUB_TABLE, TableEntry
from driftboard.storage.files import write_atomically

_TIMEOUT_S = 30


class Unreachable(Refusal):
    """A table's host does not answer, so nothing is known to be wrong with the entry."""


def shown_address(entry: TableEntry) -> str:
    """Its address without a user, a password or a query, any of which may be a key."""
    parts = urlsplit(entry.table.strip())
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def download(entry: TableEntry) -> Path:
    import httpx2

    try:
        return _from_hub(entry) if entry.scheme == "hf" else _from_address(entry)
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError) as error:
        cause = error if hasattr(error, "response") else error.__cause__ or error
        status = getattr(getattr(cause, "response", None), "status_code", None)
        if status in (401, 403, 404, 410):
            token = " A private or gated dataset needs HF_TOKEN." * (entry.scheme == "hf")
            raise Refusal(
                f"{shown_address(entry)}: the host answers {status}. Check the address.{token}"
            ) from None
        reason = f"status {status}" if status else getattr(cause, "strerror", None) or type(cause).__name__
        raise Unreachable(
            f"{shown_address(entry)}: could not be downloaded ({reason}). Check the network, or name a copy "
            "on disk as `table`."
        ) from None


def require_hash(entry: TableEntry, found: str, name: str) -> None:
    if entry.sha256 not in (None, found):
        raise Refusal(f"{name}: its sha256 is {found}, not {entry.sha256}. If you trust it, change `sha256`.")


def _from_address(entry: TableEntry) -> Path:
    import httpx2

    from driftboard.serving.cache import CACHE_SETTING, cache_root, cannot_write

    path = cache_root() / "tables" / str(entry.sha256)
    if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == entry.sha256:
        return path
    content = bytearray()
    with httpx2.stream("GET", entry.table.strip(), follow_redirects=True, timeout=_TIMEOUT_S) as response:
        response.raise_for_status()
        _require_small(entry, int(response.headers.get("content-length", 0)))
        for chunk in response.iter_bytes():
            content += chunk
            _require_small(entry, len(content))
    require_hash(entry, found := hashlib.sha256(content).hexdigest(), shown_address(entry))
    try:
        write_atomically(path := path.with_name(found), bytes(content))
    except OSError as error:
        raise cannot_write(path.parent, error, CACHE_SETTING) from None
    return path


def _from_hub(entry: TableEntry) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

    found = HUB_TABLE.fullmatch(entry.table.strip())
    assert found
    repository, revision, file = found["repository"], unquote(found["revision"]), found["file"]
    cached = try_to_load_from_cache(repository, file, revision=revision, repo_type="dataset")
    if isinstance(cached, str) and revision in Path(cached).parts:  # a commit, whose files never change
        return Path(cached)
    # With no network this fails at once, where a download would retry for over 20 s.
    url = hf_hub_url(repository, file, revision=revision, repo_type="dataset")
    about = get_hf_file_metadata(url, timeout=_TIMEOUT_S)
    _require_small(entry, about.size or 0)
    return Path(hf_hub_download(repository, file, revision=about.commit_hash, repo_type="dataset"))


def _require_small(entry: TableEntry, size: int) -> None:
    if size > limits.TABLE_BYTES:
        raise Refusal(
            f"{shown_address(entry)}: larger than the limit of {limits.TABLE_BYTES // 1_000_000} MB."
        )
