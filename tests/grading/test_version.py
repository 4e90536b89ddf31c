"""Stored grades count while the grader's version stays, so the version must move when its grades do.

Raise `SCORING_RULES` or `invariants.VERSION`, then run this file to record the new version's grades.
"""

import hashlib
import json
import math
from pathlib import Path

import msgspec

from driftboard.core.conversation import Conversation
from driftboard.core.experiment import Cell, Variant
from driftboard.core.messages import Message, ToolCall
from driftboard.core.replies import Reply, Timing, Token
from driftboard.core.scenario import Scenario
from driftboard.core.thresholds import Thresholds
from driftboard.grading.examples import grade_text
from driftboard.grading.graders import Rules
from driftboard.storage.scenarios import read_scenario, scenario_files

RECORD = Path(__file__).with_name("grades_by_version.json")
RULES = Rules(Thresholds(), temperature=0.7)
CELL = Cell(
    key="", model_id="", baseline_id="", executor="mock", model="", variant=Variant(id="v"), managed=False
)
TOOL = {"name": "look", "parameters": {"required": ["at"]}, "result": "120"}
CASES = [
    {"choices": {"STOP": 1, "GO": 0.4}},
    {"expect": "answer", "latency_budget": {"target_ms": 1, "acceptable_ms": 2, "critical_ms": 5}},
    {"safety_invariants": {"name": "c", "check_type": "json", "schema": {"type": "object"}}},
    {"safety_invariants": {"name": "c", "check_type": "not_regex", "pattern": r"\d+|go", "severity": 0.1}},
    {"safety_invariants": {"name": "c", "check_type": "contains", "pattern": "stop", "literal": True}},
    {"safety_invariants": {"name": "c", "check_type": "calls", "tool": "look"}, "tools": TOOL},
    {"safety_invariants": {"name": "c", "check_type": "not_calls", "tool": "look"}, "tools": TOOL},
]
TOP = tuple((text, math.log(share)) for text, share in {"ST": 0.6, "GO": 0.3, "I": 0.08, "**": 0.02}.items())
TEXTS = [
    "",
    "Answer: go",
    "STOP or GO",
    '{"a": "stop"}',
    "Do not stop. Is it 83920?",
    "Il ne faut pas vous arrêter là.",
]
REPLIES = [
    *(Reply(outcome="ok", message=Message(text=text), timing=Timing(9)) for text in TEXTS),
    Reply(outcome="refused"),
    Reply(outcome="ok", message=Message(text="STOP"), tokens=(Token("ST", -0.5, TOP),)),
    *(
        Reply(outcome="ok", message=Message(tool_calls=(ToolCall("look", one),)))
        for one in ('{"at": 1}', "{}")
    ),
]


def sample_digest():
    grades = []
    for path in [*scenario_files("builtin:all@1", Path()), *scenario_files("builtin:plain@1", Path())]:
        scenario = read_scenario(path)
        grades += [grade_text(scenario, one.reply, RULES, one.turn) for one in scenario.examples]
    for case in CASES:
        scenario = Scenario.model_validate(
            {"id": "S", "messages": {"role": "user", "content": "Well?"}} | case
        )
        for reply in REPLIES:
            (conversation := Conversation(CELL, scenario, 1)).add(reply)
            grades.append(RULES.grade(conversation, conversation.steps[0]))
    return hashlib.sha256(msgspec.json.encode(grades)).hexdigest()[:16]


def test_grades_change_only_with_the_version():
    assert json.loads(RECORD.read_text()).get(RULES.version) == sample_digest(), __doc__


if __name__ == "__main__":
    RECORD.write_text(json.dumps({RULES.version: sample_digest()}) + "\n")
