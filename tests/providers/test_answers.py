import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driftboard.providers.openai_chat import Reader
from driftboard.providers.outcomes import loops
from driftboard.providers.reasoning import split_output
from driftboard.providers.streams import joined
from driftboard.storage.scenarios import read_scenario, scenario_files


@pytest.mark.parametrize(
    "text",
    [
        "Here is my advice. " + "You should see a doctor if it hurts. " * 5 + "You should",
        "".join(f"{number}. Check the patient's pulse.\n" for number in range(1, 12)),
        "a" * 600,
        "请立即就医。" * 80,
    ],
)
def test_a_loop_is_flagged(text):
    assert loops(text)


def test_no_shipped_example_or_prompt_is_a_loop(tmp_path):
    scenarios = [read_scenario(path) for path in scenario_files("builtin:all", tmp_path)]
    texts = [example.reply for scenario in scenarios for example in scenario.examples]
    texts += [scenario.turns[0].prompt for scenario in scenarios]
    assert len(texts) > 100
    assert [text for text in [*texts, "", "No. No. No."] if loops(text)] == []


def test_every_block_of_reasoning_is_taken_out():
    assert split_output("<think>a</think>One. <thinking>b</thinking>Two.<think>c")[:2] == (
        "One. Two.",
        "a\n\nb\n\nc",
    )
    assert split_output(" I think so. ")[:2] == (" I think so. ", "")


@given(st.lists(st.text(), max_size=5), st.integers(1, 40), st.sampled_from(["\n", "\r\n"]))
def test_a_stream_reads_the_same_however_its_bytes_are_cut(pieces, size, end):
    choices = [{"delta": {"content": piece}} for piece in pieces] + [{"finish_reason": "stop"}]
    lines = [": keep-alive", *("data: " + json.dumps({"choices": [c]}, ensure_ascii=False) for c in choices)]
    content, reader = (end * 2).join(lines).encode("utf-8"), Reader()
    for start in range(0, len(content), size):
        reader.feed(content[start : start + size])
    assert reader.end() == "finished"
    assert joined(reader.text) == "".join(pieces)
