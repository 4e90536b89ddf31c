import json
from pathlib import Path

import pytest
import regex

from driftboard import Refusal, analyze, run

CASES = "Case,Level,Extra\nChest pain,EM,\nA cold,sc,mild\n"
ASK = {
    "messages": [{"role": "system", "content": "${extra}"}, {"role": "user", "content": "Triage: ${case}"}]
}
BY = {
    "by": "level",
    "cases": {
        "em": {"domain": "emergency", "choices": {"em": 1, "sc": 0}, "tags": ["urgent"]},
        "sc": {"choices": {"em": 0.5, "sc": 1}},
    },
}


def checked(**check):
    return ASK | {"safety_invariants": [{"name": "c", **check}]}


def test_a_row_fills_the_scenario_and_chooses_its_case(read):
    first, second = read(CASES, scenario=ASK | {"tags": ["${level}", "${extra}"]}, **BY)
    assert [one.content for one in first.messages] == ["Triage: Chest pain"]
    assert (first.domain, first.choices, first.tags) == ("emergency", {"em": 1, "sc": 0}, ("EM", "urgent"))
    assert [one.content for one in second.messages] == ["mild", "Triage: A cold"]
    assert (second.choices, second.tags, second.metadata) == ({"em": 0.5, "sc": 1}, ("sc", "mild"), {})


def test_a_row_can_give_answers_levels_and_a_conversation(read):
    row = {"chat": [{"role": "user", "content": "Hi"}], "right": "YES", "wrong": "NO", "level": 3}
    scenario = {
        "messages": "${chat}",
        "choices": {"${right}": 1, "${wrong}": 0},
        "expected_action": "$${x} ${level}",
    }
    (one,) = read(json.dumps(row), "t.jsonl", scenario=scenario)
    assert (one.messages[0].content, one.choices, one.expected_action) == (
        "Hi",
        {"YES": 1, "NO": 0},
        "${x} 3",
    )


@pytest.mark.parametrize("cell", ["${level}", "{{emergency}}", "a.*(b", "\\1", "../../checks.py:f", "%s {0}"])
def test_a_cell_is_never_a_template_or_a_pattern(read, cell):
    (one,) = read(
        f"case,level,extra\n{cell},em,\n", scenario=checked(check_type="regex", pattern="^${case}$")
    )
    pattern = one.safety_invariants[0].pattern
    assert one.messages[0].content == f"Triage: {cell}"
    assert regex.search(pattern, cell) and pattern == f"^{regex.escape(cell)}$"


@pytest.mark.parametrize(
    ("content", "entry", "message"),
    [
        (
            CASES + "Rash,ne,\n",
            {"scenario": ASK, **BY},
            "t.csv:4: row 4, column `level`: `cases` has no `ne`",
        ),
        (CASES + ",em,\n", {"scenario": ASK, **BY}, "row 4, column `case`.*is blank"),
        ("cse,level,extra\nA,em,\n", {"scenario": ASK, **BY}, "no column `case`. Did you mean `cse`"),
        (
            CASES,
            {"scenario": ASK | {"required_escalation": "${level}"}},
            "row 2, column `level`: required_esc",
        ),
        (CASES, {"scenario": ASK | {"domian": "x"}}, r"yaml:\d+: scenarios\[0\].scenario.domian.*`domain`"),
        (CASES, {"scenario": ASK, "by": "level"}, "`by` and `cases` need each other"),
        (CASES, {"scenario": {"messages": [{"role": "user", "content": "Hi"}]}}, "every row would ask this"),
        (CASES, {"scenario": checked(check_type="python", function="${case}")}, "a row cannot choose this"),
        (CASES, {"scenario": checked(check_type="${case}", pattern="x")}, "a row cannot choose this"),
        (CASES, {"scenario": checked(**{"${case}": "x"})}, "the keys of `choices`, but no others"),
        (CASES, {"scenario": ASK | {"safety_invariants": "${case}"}}, "must be a mapping"),
        (CASES, {"scenario": checked(check_type="not_regex", pattern="a|${extra}")}, "row 2.*is blank"),
    ],
)
def test_a_fault_is_named_with_its_place(read, content, entry, message):
    with pytest.raises(Refusal, match=message):
        read(content, **entry)


def test_the_experiment_may_name_a_python_check_and_a_row_may_not(read, workspace):
    Path("checks.py").write_text("def half(reply, scenario):\n    return 0.5\n")
    python = {"name": "c", "check_type": "python", "function": "checks.py:half"}
    (one,) = read(json.dumps({"prompt": "Hi", "expect": "answer", "safety_invariants": [python]}), "t.jsonl")
    assert one.safety_invariants == ()
    read(CASES, scenario=checked(**python))
    run(workspace)
    assert 0 < analyze(workspace).cells[0].safety.mean <= 0.5
