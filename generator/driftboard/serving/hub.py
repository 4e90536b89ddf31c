"""List and fetch a model's files on the Hub, with one clear message for each way that fails."""

import contextlib
import errno
import logging
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT, Progress
from driftboard.serving.cache import CACHE_SETTING, cannot_write

REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_WORTH_A_BAR = 10_000_000
_TIMEOUT_S = 60


@dataclass(frozen=True)
class Snapshot:
    """A repository at one commit, so that all of a model's files belong together."""

    repository: str
    commit: str | None  # None: the newest
    files: list[str]


def snapshot(repository: str) -> Snapshot:
    from huggingface_hub import HfApi

    with _explained(repository, f"no model {repository}"):
        info = HfApi().model_info(repository, timeout=_TIMEOUT_S)
    return Snapshot(repository, info.sha, [file.rfilename for file in info.siblings or ()])


def downloaded_snapshot(repository: str) -> Path | None:
    """The folder of a safetensors model in the Hub client's cache, which other tools fill too."""
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(repository, "config.json")
    folder = Path(config).parent if isinstance(config, str) else None
    return folder if folder and any(folder.glob("*.safetensors")) else None


def shared_cache() -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE)


def sizes(source: Snapshot, files: Iterable[str]) -> tuple[int, int]:
    """The bytes of these files, and of those among them that the Hub client's cache lacks."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

    present = missing = 0
    for file in files:
        cached = try_to_load_from_cache(source.repository, file, revision=source.commit)
        if isinstance(cached, str):
            present += Path(cached).stat().st_size
            continue
        with _explained(source.repository, f"no {file} in {source.repository}"):
            url = hf_hub_url(source.repository, file, revision=source.commit)
            missing += get_hf_file_metadata(url, timeout=_TIMEOUT_S).size or 0
    return present + missing, missing


def fetch(
    repository: str, file: str, progress: Progress, into: Path | None = None, commit: str | None = None
) -> Path:
    """The file's path: in the Hub client's own cache, or under `into`."""
    from huggingface_hub import hf_hub_download

    # With no network this fails at once, where a download would retry for over 20 s.
    sizes(Snapshot(repository, commit, [file]), [file])
    with _explained(repository, f"no {file} in {repository}", into), contextlib.ExitStack() as stack:
        bar = _bar_class(f"Downloading {repository}/{file}", progress, stack)
        return Path(hf_hub_download(repository, file, revision=commit, local_dir=into, tqdm_class=bar))


@contextlib.contextmanager
def _explained(repository: str, absent: str, into: Path | None = None) -> Iterator[None]:
    import httpx2

    # The client logs each retry, and warns of a full disk before it fails on one.
    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (OSError, RuntimeError, ValueError, httpx2.HTTPError) as error:
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS):
            assert isinstance(error, OSError)
            raise cannot_write(into or shared_cache(), error, CACHE_SETTING if into else "HF_HOME") from error
        cause = error if hasattr(error, "response") else error.__cause__ or error
        if getattr(getattr(cause, "response", None), "status_code", None) in (401, 403, 404):
            raise Refusal(
                f"model: the Hub offers {absent}. Check the name. A private or gated model needs HF_TOKEN."
            ) from error
        reason = str(cause).partition("\n")[0][:200].rstrip(".") or type(cause).__name__
        raise Refusal(
            f"model: could not download {repository} ({reason}). Check the network, or name a local model."
        ) from error
    finally:
        logger.setLevel(level)


def _bar_class(description: str, progress: Progress, stack: contextlib.ExitStack) -> Any:
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]
            shown = progress if (self.total or 0) >= _WORTH_A_BAR else SILENT
            self._advance = stack.enter_context(shown.task(description, self.total, "bytes"))
            self._advance(options.get("initial", 0))

        def update(self, n: float | None = 1) -> None:
            self._advance(int(n or 0))

        def update_transfer(self, *_: Any, **__: Any) -> None:
            """With these two methods, the client draws no second bar for the bytes on the wire."""

        set_transfer_postfix_str = update_transfer

    return Bar
