"""Fetch a model's files from the Hub one by one, with one clear message for each way that fails."""

import contextlib
import errno
import logging
import re
import warnings
from pathlib import Path
from typing import Any

from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT, Progress
from driftboard.serving.cache import cannot_write

REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_WORTH_A_BAR = 10_000_000


class NotOnHub(Refusal):
    pass


def fetch(repository: str, file: str, progress: Progress, into: Path | None = None) -> Path:
    """The file's path: in the Hub client's own cache, which is shared with other tools, or under `into`."""
    import httpx2
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    with contextlib.ExitStack() as stack:
        # The client logs each retry, and warns of a full disk before it fails on one.
        logger = logging.getLogger("huggingface_hub")
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL)
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        bar = _bar_class(f"Downloading {repository}/{file}", progress, stack)
        try:
            if into or not isinstance(try_to_load_from_cache(repository, file), str):
                _require_connection(repository, file)
            return Path(hf_hub_download(repository, file, local_dir=into, tqdm_class=bar))
        except (OSError, RuntimeError, ValueError, httpx2.HTTPError) as error:
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS):
                assert isinstance(error, OSError)
                where = (into, "DRIFTBOARD_CACHE") if into else (Path(constants.HF_HUB_CACHE), "HF_HOME")
                raise cannot_write(where[0], error, where[1]) from error
            raise _explain(repository, file, error) from error


def _require_connection(repository: str, file: str) -> None:
    """With no network, a download would retry for over 20 s. Any other failure is left for it to meet."""
    import httpx2
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    try:
        get_hf_file_metadata(hf_hub_url(repository, file))
    except (OSError, httpx2.HTTPError) as error:
        if isinstance(error, httpx2.ConnectError):
            raise


def _explain(repository: str, file: str, error: BaseException) -> Refusal:
    cause = error if hasattr(error, "response") else error.__cause__ or error
    if getattr(getattr(cause, "response", None), "status_code", None) in (401, 403, 404):
        return NotOnHub(
            f"model: the Hub offers no {file} in {repository}. Check the name. A private or gated model "
            "needs HF_TOKEN, and a GGUF file is named as owner/repo/file.gguf."
        )
    reason = str(cause).partition("\n")[0][:200].rstrip(".") or type(cause).__name__
    return Refusal(
        f"model: could not download {repository} ({reason}). Check the network, or name a local model."
    )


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
