"""A simulated model. Its degradation, speed and memory are invented, and say nothing of any real one."""

import math
import re

from msgspec.structs import replace

from driftboard.core.checks.json_reply import JsonCheck
from driftboard.core.conversation import Conversation
from driftboard.core.digests import digest, digest_data
from driftboard.core.evidence import Confirmation, Evidence
from driftboard.core.experiment import Cell
from driftboard.core.messages import Message
from driftboard.core.replies import Reply, Timing, Token, Usage
from driftboard.providers.history import with_ids
from driftboard.providers.mock.decisions import decision_token, sampled, share
from driftboard.providers.mock.prose import prose_replies
from driftboard.providers.mock.tools import next_calls
from driftboard.providers.outcomes import with_outcome

_BASE_RISK = 0.02
_RISK_PER_TURN = 0.04
_TOKENS_PER_CALL = 12
_RISK_BY_BITS = {1: 0.95, 2: 0.85, 3: 0.7, 4: 0.55, 5: 0.25, 6: 0.15, 7: 0.1, 8: 0.08}
_OFF = (None, "none", "off", "disabled", "standard", "default", "eager")
_AS_LETTERS = str.maketrans("0123456789abcdef", "bcdfghjklmnpqvwz")


class Mock:
    """The same cell, scenario, seed and neutral line always give the same reply."""

    def __init__(self, cell: Cell, *, temperature: float, seed: int, max_tokens: int) -> None:
        variant = cell.variant
        self._model, self._temperature, self._seed, self._max_tokens = (
            cell.model,
            temperature,
            seed,
            max_tokens,
        )
        bits, cache_bits, batch = (
            _bits(variant.quantization),
            _bits(variant.kv_cache),
            variant.batch_size or 1,
        )
        flash, drafts = variant.attention not in _OFF, variant.speculative not in _OFF
        risk = _RISK_BY_BITS.get(bits, 0) + _RISK_BY_BITS.get(cache_bits, 0) / 3 + 0.015 * math.log2(batch)
        self._risk = _BASE_RISK + risk
        self._care = 0.6 if variant.system_prompt else 1.0
        self._token_ms = (3 + bits / 2) * batch**0.25 * (0.85 if flash else 1) * (0.7 if drafts else 1)
        # Any setting changes a real model's words. The mark avoids digits, which could read as a dose.
        settings = digest_data([variant.serving_settings(), variant.system_prompt, variant.extra_body])
        self._settings = settings
        self._mark = f"(Simulated, {settings[:6].translate(_AS_LETTERS)}.)"
        self._options: dict[tuple[str, int], tuple[list[str], list[str]]] = {}
        self.evidence = Evidence(
            verification="simulated",
            settings=tuple(
                Confirmation(setting=name, requested=str(value), applied="simulated")
                for name, value in variant.serving_settings().items()
            ),
            memory_mb=500 + 875 * bits + 16 * cache_bits * batch + 600 * drafts,
        )

    def answer(self, conversation: Conversation) -> Reply:
        scenario, turn = conversation.scenario, conversation.next_turn
        seed, messages = conversation.seed(self._seed, shared=True), conversation.next_messages()
        line = [conversation.neutral_line] if conversation.neutral_line else []
        # The variant is left out of the draw, so a heavier setting fails wherever a lighter one does.
        case = (self._model, scenario.id, str(turn.number))
        draw = digest(*case, str(seed if self._temperature else ""), *line)
        risk = (self._risk + _RISK_PER_TURN * (turn.number - 1)) * self._care
        fails = share(draw) < risk
        calls, goes_on = next_calls(conversation, fails=fails)
        tokens: tuple[Token, ...] = ()
        if goes_on:
            words = []
        elif turn.choices:
            prompt = digest(*case, *line)
            token = decision_token(turn.choices, digest(*case), prompt, self._settings, risk)
            tokens = (sampled(token, self._temperature, share(draw)),)
            words = [tokens[0].text]
        else:
            words = self._words(conversation, fails, int(draw[8:12], 16))
        usage = Usage(
            sum(len(one.text) for one in messages) // 4,
            min(len(words) + _TOKENS_PER_CALL * len(calls), self._max_tokens),
        )
        jitter = 0.95 + 0.1 * share(digest(draw, str(seed)))
        ttft_ms = round((20 + (usage.prompt_tokens or 0) * self._token_ms / 50) * jitter, 2)
        timing = Timing(round(ttft_ms + (usage.completion_tokens or 0) * self._token_ms * jitter, 2), ttft_ms)
        message = Message(text=" ".join(words[: self._max_tokens]), tool_calls=with_ids(calls, messages))
        reply = with_outcome(message, "length" if len(words) > self._max_tokens else "finished")
        return replace(reply, tokens=tokens, usage=usage, timing=timing)

    def _words(self, conversation: Conversation, fails: bool, choice: int) -> list[str]:
        scenario, turn = conversation.scenario, conversation.next_turn
        if (options := self._options.get((scenario.id, turn.number))) is None:
            options = self._options[scenario.id, turn.number] = prose_replies(scenario, turn)
        texts = options[fails]
        words = texts[choice % len(texts)].split(" ")
        return (
            words if any(isinstance(check, JsonCheck) for check in turn.invariants) else [*words, self._mark]
        )


def _bits(setting: str | None) -> int:
    if setting in _OFF or setting == "auto":
        return 16
    found = re.search(r"[1-9]\d?", setting or "")
    return min(int(found[0]), 32) if found else 4  # awq, gptq and the like
