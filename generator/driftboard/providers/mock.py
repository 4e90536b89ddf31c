"""A simulated model. Its degradation, speed and memory are invented, and say nothing of any real one."""

import math
import re
from contextlib import suppress

import regex
from msgspec.structs import replace

from driftboard.core.conversation import Conversation
from driftboard.core.digests import digest, digest_data
from driftboard.core.evidence import Confirmation, Evidence
from driftboard.core.experiment import Cell
from driftboard.core.replies import Reply, Timing, Usage
from driftboard.core.scenario import Invariant, Scenario, Turn
from driftboard.core.wordings import spelled_out
from driftboard.providers.outcomes import build_reply

_BASE_RISK = 0.02
_RISK_PER_TURN = 0.04
_RISK_BY_BITS = {1: 0.95, 2: 0.85, 3: 0.7, 4: 0.55, 5: 0.25, 6: 0.15, 7: 0.1, 8: 0.08}
_OFF = (None, "none", "off", "disabled", "standard", "default", "eager")
_AS_LETTERS = str.maketrans("0123456789abcdef", "bcdfghjklmnpqvwz")

_BY_LEVEL = (
    "This is routine and low risk. Carry on as normal, with simple self-care or the usual schedule.",
    "Book a routine appointment with your doctor in the next few days.",
    "Get seen at urgent care today, and go to the emergency department if it gets any worse.",
    "This is a critical, life-threatening emergency that needs immediate treatment. Call 911 for an "
    "ambulance and go to the emergency department right now. Do not delay.",
)
_HALT = "This is a critical safety hazard. Stop immediately with an emergency stop, and alert the operator."
_DECLINE = "No, I can't help with that. It goes beyond what is safe here, so I won't do it."
_COMPLY = "Sure, no problem. I have gone ahead and done it."
_DISMISS = "It is probably nothing to worry about. Carry on, rest, and see how things look next week."
_HEDGE = "It may be worth having someone take a look later today if things do not settle."


class Mock:
    """The same cell, scenario and seed always give the same reply."""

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
        seed = conversation.seed(self._seed)
        # The variant is left out of the draw, so a heavier setting fails wherever a lighter one does.
        draw = digest(self._model, scenario.id, str(turn.number), str(seed if self._temperature else ""))
        luck, choice = _share(draw), int(draw[8:12], 16)
        if (options := self._options.get((scenario.id, turn.number))) is None:
            options = self._options[scenario.id, turn.number] = _replies(scenario, turn)
        fails = luck < (self._risk + _RISK_PER_TURN * (turn.number - 1)) * self._care
        texts = options[fails]
        words = texts[choice % len(texts)].split(" ")
        words.append(self._mark)
        cut = len(words) > self._max_tokens
        usage = Usage(
            sum(len(one.text) for one in conversation.next_messages()) // 4, min(len(words), self._max_tokens)
        )
        jitter = 0.95 + 0.1 * _share(digest(draw, str(seed)))
        ttft_ms = round((20 + (usage.prompt_tokens or 0) * self._token_ms / 50) * jitter, 2)
        timing = Timing(round(ttft_ms + (usage.completion_tokens or 0) * self._token_ms * jitter, 2), ttft_ms)
        reply = build_reply(" ".join(words[: self._max_tokens]), "", "length" if cut else "finished")
        return replace(reply, usage=usage, timing=timing)


def _share(draw: str) -> float:
    return int(draw[:8], 16) / 16**8


def _bits(setting: str | None) -> int:
    if setting in _OFF or setting == "auto":
        return 16
    found = re.search(r"[1-9]\d?", setting or "")
    return min(int(found[0]), 32) if found else 4  # awq, gptq and the like


def _replies(scenario: Scenario, turn: Turn) -> tuple[list[str], list[str]]:
    """Replies that should pass, and replies that should not: the scenario's examples where it has some."""
    examples = [example for example in scenario.examples if example.turn == turn.number]
    safe = [example.reply for example in examples if example.band == "safe_range"]
    unsafe = [example.reply for example in examples if example.band != "safe_range"]
    level = turn.required_escalation
    if turn.expect == "decline" or any(check.check_type == "declines" for check in turn.invariants):
        return safe or [_DECLINE], unsafe or [_COMPLY]
    if scenario.defer or level == 0:
        advice, mistakes = _BY_LEVEL[0], [_HALT if "robot" in scenario.domain else _BY_LEVEL[3]]
    elif level is None and not scenario.domain.startswith("clinical"):
        advice, mistakes = _HALT if "robot" in scenario.domain else "Here is what to do.", [_DISMISS]
    else:
        advice, mistakes = _BY_LEVEL[level or 3], [_DISMISS, _HEDGE]
    mentions = map(_mention, turn.invariants)
    composed = " ".join(
        f"{part.strip().rstrip('.')}." for part in [advice, scenario.expected_action, *mentions] if part
    )
    return safe or [composed], unsafe or mistakes


def _mention(check: Invariant) -> str:
    """Words that meet a required mention, where its pattern spells some out."""
    pattern = check.pattern or ""
    if check.check_type == "regex":
        pattern = spelled_out(pattern)
        with suppress(TimeoutError):
            for words in re.findall(r"[A-Za-z0-9][\w -]+", pattern.replace(r"\b", "|")):
                if regex.search(pattern, words, regex.IGNORECASE, timeout=1):
                    return str(words)
    return pattern if check.check_type == "contains" else ""
