"""Asking for the replies that divergence is measured on. They are neither timed nor graded."""

import math

from msgspec.structs import replace

from driftboard.core.experiment import Cell
from driftboard.core.messages import Message
from driftboard.core.probes import PROBE_PROMPTS, PROBE_TOKENS, probe_id
from driftboard.core.replies import Reply, Token
from driftboard.providers.requests import Request
from driftboard.running.requests import TOP_LOGPROBS
from driftboard.serving import Server
from driftboard.storage.experiments import Experiment
from driftboard.storage.store import Store

_LEAST_LOGPROB = math.log(0.001)  # rarer tokens are most of the bytes, and are compared as one remainder


def lacking_probes(experiment: Experiment, store: Store, asking: set[str]) -> dict[str, list[str]]:
    """The prompts to ask, by cell key. `asking` has the ids of the models that have other requests."""
    lacking: dict[str, list[str]] = {}
    for model in experiment.file.models:
        cells = [
            cell for cell in experiment.cells if cell.model_id == model.id and _is_probed(experiment, cell)
        ]
        found = {
            cell.key: [prompt for prompt in PROBE_PROMPTS if not _is_stored(store, cell, prompt)]
            for cell in cells
        }
        begun = any(len(prompts) < len(PROBE_PROMPTS) for prompts in found.values())
        # Unless the file asks for divergence, results that are whole without it start no engine for it.
        if (
            len(cells) > 1
            and cells[0].is_baseline
            and (experiment.file.divergence or begun or model.id in asking)
        ):
            lacking |= {key: prompts for key, prompts in found.items() if prompts}
    return lacking


def _is_probed(experiment: Experiment, cell: Cell) -> bool:
    if experiment.file.divergence is None:
        return cell.managed
    return experiment.file.divergence and cell.executor not in ("mock", "anthropic")  # they give no tokens


def _is_stored(store: Store, cell: Cell, prompt: str) -> bool:
    """One reply without log-probabilities shows that the endpoint gives none."""
    replies = store.replies(cell)
    first = replies.get(probe_id(cell, PROBE_PROMPTS[0]))
    return probe_id(cell, prompt) in replies or (first is not None and not first.tokens)


def probe_request(cell: Cell, prompt: str, server: Server) -> Request:
    system = [Message("system", cell.variant.system_prompt)] if cell.variant.system_prompt else []
    return Request(
        [*system, Message("user", prompt)],
        PROBE_TOKENS,
        temperature=0,
        extra_body={name: value for name, value in server.extra_body.items() if name != "temperature"},
        top_logprobs=TOP_LOGPROBS,
        every_token=True,
        fold_system_prompt=cell.variant.fold_system_prompt,
    )


def stored_probe(cell: Cell, prompt: str, reply: Reply) -> Reply:
    tokens = tuple(_trimmed(token) for token in reply.tokens[:PROBE_TOKENS])
    place = {"id": probe_id(cell, prompt), "model": cell.model_id, "variant": cell.variant_id}
    return replace(reply, **place, message=Message(), tokens=tokens)


def _trimmed(token: Token) -> Token:
    top = tuple((text, round(logprob, 4)) for text, logprob in token.top if logprob >= _LEAST_LOGPROB)
    return Token(token.text, round(token.logprob, 4), top)
