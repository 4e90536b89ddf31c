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
