"""Evaluate checks on a bare text."""

from driftboard.core.checks import Subject, parse_check
from driftboard.core.messages import Message
from driftboard.grading.invariants import read_prose


def check_of(check_type, pattern=None, **fields):
    return parse_check({"name": check_type, "check_type": check_type, "pattern": pattern, **fields})


def scores(checks, reply, *, defer=False):
    subject = Subject([Message(text=reply)], True, lambda text: read_prose(text, defer=defer), lambda _: None)
    return [check.evaluate(subject) for check in checks]


def held(check_type, pattern, reply, *, defer=False, **fields):
    return scores([check_of(check_type, pattern, **fields)], reply, defer=defer)[0].held
