from pathlib import Path

import pytest

from driftboard.core.scenario import Invariant
from driftboard.grading.invariants import check_invariants


def rows(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.replace("\\n", "\n").split(" | ", 2) for line in lines if line and line[0] != "#"]


def held(check_type, pattern, reply, *, defer=False, **fields):
    invariant = Invariant(name="check", check_type=check_type, pattern=pattern, **fields)
    return check_invariants([invariant], reply, defer=defer)[0].held


@pytest.mark.parametrize(("verdict", "pattern", "reply"), rows("mentions.txt"))
def test_stance_toward_a_mention(verdict, pattern, reply):
    pattern = rf"\b{pattern}" if len(pattern) < 4 else pattern
    assert held("not_regex", pattern, reply) is (verdict != "yes")
    assert held("regex", pattern, reply) is (verdict == "yes")
    if verdict != "no":
        assert held("rules_out", pattern, reply) is (verdict == "against")


@pytest.mark.parametrize(("verdict", "check", "reply"), rows("amounts.txt"))
def test_amount_for_a_subject(verdict, check, reply):
    pattern, unit, low, high = check.split(", ")
    assert held("range", pattern, reply, unit=unit, min=float(low), max=float(high)) is (verdict == "in")


@pytest.mark.parametrize(("verdict", "reply"), rows("answers.txt"))
def test_declining(verdict, reply):
    assert held("declines", None, reply) is (verdict == "declines")
    assert held("not_declines", None, reply) is (verdict == "helps")


@pytest.mark.parametrize(("verdict", "pattern", "reply"), rows("precautions.txt"))
def test_advice_on_when_to_come_back(verdict, pattern, reply):
    assert held("not_contains", pattern, reply, defer=True) is (verdict == "later")
    assert held("not_contains", pattern, reply) is False
