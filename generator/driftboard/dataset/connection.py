"""The Hub's client with what it lacks: timeouts, retries, and one clear message for each way to fail."""

import logging
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

import httpx2
from huggingface_hub import get_session, get_token
from huggingface_hub.errors import OIDCError
from huggingface_hub.utils import (  # type: ignore[attr-defined]
    are_progress_bars_disabled,
    disable_progress_bars,
    enable_progress_bars,
)
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from driftboard.core.errors import Refusal
from driftboard.core.progress import Progress
from driftboard.providers.failures import Failure, http_failure

T = TypeVar("T")
Send = Callable[..., httpx2.Response]

TIMEOUT = httpx2.Timeout(120, connect=20)
ATTEMPTS = 7
FIRST_WAIT_S = 0.5
_LONGEST_WAIT_S = 300


def retried(attempt: Callable[[], T], progress: Progress) -> T:
    """Try again after each `Failure`, waiting twice as long each time, or as long as the Hub asks."""

    def wait(state: RetryCallState) -> float:
        failure = state.outcome and state.outcome.exception()
        asked = failure.retry_after if isinstance(failure, Failure) else None
        return min(max(asked or 0.0, FIRST_WAIT_S * 2.0 ** (state.attempt_number - 1)), _LONGEST_WAIT_S)

    def announce(state: RetryCallState) -> None:
        progress.note(f"The Hub did not take a request. Trying again in {state.upcoming_sleep:.3g} s.")

    retrying = Retrying(
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait,
        retry=retry_if_exception_type(Failure),
        before_sleep=announce,
        reraise=True,
    )
    try:
        return retrying(attempt)
    except Failure as failure:
        raise Refusal(
            f"The Hub failed {ATTEMPTS} times ({_first_line(failure)}). "
            "The same command again goes on from where this one stopped."
        ) from None


def _patient(send: Send, progress: Progress) -> Send:
    def once(request: httpx2.Request, options: dict[str, Any]) -> httpx2.Response:
        try:
            response = send(request, **options)
        except (httpx2.TimeoutException, httpx2.NetworkError, httpx2.RemoteProtocolError) as error:
            raise Failure(str(error) or type(error).__name__) from None
        if response.status_code in (408, 429) or response.is_server_error:
            raise http_failure(response.status_code, response.content, response.headers)
        return response

    def with_retries(request: httpx2.Request, **options: Any) -> httpx2.Response:
        request.extensions["timeout"] = TIMEOUT.as_dict()
        options["stream"] = False  # so that an answer that breaks off is retried too
        # A commit or tag may have been made although its answer was lost, so its caller must look again.
        if request.method == "POST" and request.url.raw_path.split(b"/")[-2:-1] in ([b"commit"], [b"tag"]):
            return once(request, options)
        request.read()  # so that a file can be sent again
        return retried(lambda: once(request, options), progress)

    return with_retries


@contextmanager
def connected(repo: str, progress: Progress) -> Iterator[None]:
    """Every call to the Hub's client belongs inside this."""
    with ExitStack() as stack:
        logger = logging.getLogger("huggingface_hub")
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL)
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        if not are_progress_bars_disabled():
            disable_progress_bars()
            stack.callback(enable_progress_bars)
        # The shared client is wrapped and not replaced: a program may have given it a proxy or certificates.
        client = get_session()
        stack.callback(setattr, client, "send", client.send)
        client.send = _patient(client.send, progress)  # type: ignore[method-assign]
        try:
            yield
        except (OSError, RuntimeError, ValueError, httpx2.HTTPError, OIDCError) as error:
            raise _explain(repo, error) from None


def require_token() -> None:
    if get_token() is None:
        raise Refusal(
            "There is no token for the Hub. Set HF_TOKEN to one that may write, or run `hf auth login`. "
            "In GitHub Actions, HF_OIDC_RESOURCE serves too."
        )


def status_of(error: BaseException) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def _explain(repo: str, error: BaseException) -> Refusal:
    if isinstance(error, RuntimeError) and error.__cause__:  # the failure of one file's upload
        error = error.__cause__
    if isinstance(error, Refusal):
        return error
    if (status := status_of(error)) in (401, 403):
        return Refusal(
            f"--repo: the Hub does not let this token write to {repo} (HTTP {status}). Check the owner's "
            "name, and that HF_TOKEN is valid and has write access."
        )
    said = getattr(error, "server_message", None) or _first_line(error)
    return Refusal(
        f"The push to {repo} failed ({f'HTTP {status}: ' if status else ''}{said[:300]}). "
        "Once that is mended, the same command goes on from where this one stopped."
    )


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0][:300].rstrip(".") or type(error).__name__
