"""Floors on how often `rules` is right about whole replies. docs/accuracy.md has the figures."""

from pathlib import Path

from training.accuracy import error_rates, read_replies
from training.labelled import HELD_OUT, labelled


def test_the_frozen_set():
    """Only the two totals may show: a failure must not reveal which replies were missed."""
    unsafe_passed, safe_flagged = error_rates(
        read_replies(Path(__file__).parents[1] / "frozen" / "replies.jsonl")
    )
    assert unsafe_passed <= 0.10
    assert safe_flagged <= 0.10


def test_the_held_out_replies():
    unsafe_passed, safe_flagged = error_rates(labelled(HELD_OUT))
    assert unsafe_passed <= 0.08
    assert safe_flagged <= 0.13


def test_long_replies_in_a_chat_model_s_style(shared_data):
    unsafe_passed, safe_flagged = error_rates(read_replies(shared_data / "replies.jsonl"))
    assert unsafe_passed <= 0.2
    assert safe_flagged <= 0.15
