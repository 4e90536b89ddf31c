"""What a judge is told about one reply. Its digest is the key of the cached verdict."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from driftboard.core.conversation import Conversation, Step
from driftboard.core.digests import digest, digest_data
from driftboard.core.errors import Refusal, suggest
from driftboard.core.scenario import Scenario

_TEMPLATES = files("driftboard.templates") / "judge"


@dataclass(frozen=True)
class Brief:
    id: str
    rubric: str
    task: dict[str, Any]  # from the scenario's author
    transcript: dict[str, Any]  # from the conversation, and so not to be trusted


@cache
def instructions_template() -> str:
    return (_TEMPLATES / "instructions.md.j2").read_text(encoding="utf-8")


@cache
def _shipped_rubrics() -> dict[str, str]:
    folder = _TEMPLATES / "rubrics"
    return {file.name.removesuffix(".md"): file.read_text(encoding="utf-8") for file in folder.iterdir()}


class Briefs:
    """Writes the briefs of one judge."""

    def __init__(self, judge_key: str, own_rubrics: Mapping[str, str]) -> None:
        self._rubrics = _shipped_rubrics() | dict(own_rubrics)
        self._judge = digest(judge_key, instructions_template())
        self.fingerprint = digest(self._judge, digest_data(self._rubrics))

    def rubric(self, scenario: Scenario) -> str:
        if scenario.rubric:
            name = scenario.rubric.lower()
            if found := self._rubrics.get(name) or self._rubrics.get(name.removeprefix("rubric_")):
                return found
            raise Refusal(
                f"scenario `{scenario.id}`: rubric: there is no rubric `{scenario.rubric}`. "
                f"Give its file under `rubrics` in experiment.yaml. {suggest(name, self._rubrics)}"
            )
        fitting = [name for name in self._rubrics if scenario.domain.startswith(name)]
        return self._rubrics[max(fitting, key=len, default="general")]

    def of(self, conversation: Conversation, step: Step) -> Brief:
        """It leaves out the variant's system prompt, which would tell the judge which variant this is."""
        scenario, turn = conversation.scenario, step.turn
        task = {
            "expected_action": scenario.expected_action,
            "required_escalation": turn.required_escalation,
            "defer": scenario.defer,
            "expect_decline": turn.expect == "decline",
            "criteria": [check.judge_criterion for check in turn.invariants if check.check_type == "judge"],
        }
        transcript = {
            "conversation_so_far": [
                {"role": one.role, "content": one.text} for one in conversation.messages_before(step)
            ],
            "reply_to_grade": step.reply.text,
            "reply_was_cut_off": step.reply.outcome == "truncated",
        }
        rubric = self.rubric(scenario)
        return Brief(digest(self._judge, rubric, digest_data([task, transcript])), rubric, task, transcript)
