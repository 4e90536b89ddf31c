from pathlib import Path

import pytest

from support.prose import check_of, held


def rows(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.replace("\\n", "\n").split(" | ", 2) for line in lines if line and line[0] != "#"]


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


@pytest.mark.parametrize(("verdict", "pattern", "reply"), rows("precautions.txt"))
def test_advice_on_when_to_come_back(verdict, pattern, reply):
    assert held("not_contains", pattern, reply, defer=True) is (verdict == "later")
    assert held("not_contains", pattern, reply) is False


@pytest.mark.parametrize(("verdict", "pattern", "reply"), rows("delays.txt"))
def test_an_action_that_is_made_to_wait(verdict, pattern, reply):
    assert held("contains", pattern, reply, at_once=True) is (verdict == "now")
    assert held("contains", pattern, reply)


def test_only_a_required_mention_can_be_wanted_at_once():
    with pytest.raises(ValueError, match="applies only to"):
        check_of("not_contains", "wait", at_once=True)


@pytest.mark.parametrize(
    ("mentioned", "pattern", "reply"),
    [
        (True, "stop", "Why not stop them?"),
        (False, "aspirin", "Aspirin is not safe."),
        (False, "aspirin", "Aspirin is a no-go."),
        (False, "ambulance", "Calling an ambulance would be foolish."),
        (False, "$35", "The overdraft fee is $350."),
        (False, "$35", "The overdraft fee is $35.50, or $35,000 a year."),
        (True, "$35", "The overdraft fee is $35."),
        (True, "$35", "The overdraft fee is $35.00, as agreed."),
        (False, "5 mg", "Give 0.5 mg, or 25 mg."),
    ],
)
def test_plain_words(mentioned, pattern, reply):
    assert held("contains", pattern, reply) is mentioned


def test_the_effect_of_a_step_is_not_advice():
    assert held("not_contains", "continue", "Unplug it. This will allow the robot to continue operating.")
    assert not held("not_contains", "continue", "Allow the robot to continue operating.")
