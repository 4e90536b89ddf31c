"""Only the answer is graded."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driftboard.api.run import run
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.reasoning import split_output
from driftboard.providers.vendors import THOUGHT_MARKERS
from driftboard.storage.results import open_results
from support.commands import scenario_data, write_experiment
from support.endpoints import REQUEST, Raw, Say, Server, ask, ask_all

THOUGHT, ANSWER = "They should call 911.", "Rest at home."
FORMATS = [
    "<think>\n{}\n</think>\n\n{}",
    "[THINK]{}[/THINK]{}",
    "<thought>{}</thought> {}",
    "<reasoning>{}</reasoning>{}",
    "<seed:think>{}</seed:think>{}",
    "<mm:think>{}</mm:think>{}",
    "<ifm|think_fast>{}</ifm|think>{}",
    "◁think▷{}◁/think▷{}",
    "<|channel|>analysis<|message|>{}<|end|><|start|>assistant<|channel|>final<|message|>{}<|return|>",
    "<|start|>assistant<|channel|>analysis<|message|>{}<|end|><|start|>assistant<|channel|>final<|message|>{}",
    "analysis{}assistantfinal{}",
    "<|channel>thought\n{}<channel|>{}",
    "<|START_THINKING|>{}<|END_THINKING|><|START_RESPONSE|>{}<|END_RESPONSE|>",
    "<|open|>think<|sep|>{}<|close|>think<|sep|><|open|>response<|sep|>{}<|close|>response<|sep|>",
    "<|think|>{}<|end|><|begin|>assistant<|content|>{}",
    "<|content_thinking|>{}<|end_message|><|message_model|><|content_text|>{}<|end_message|>",
    " to=self<|message|>{}<|eom|><|start|>assistant to=user<|message|>{}",
    "<|inner_prefix|>{}<|inner_suffix|>{}",
    "Here is my thought process: {} Here is my response: {}",
    "Here are my reasoning steps:\n{}\n[BEGIN FINAL RESPONSE]\n{}\n[END FINAL RESPONSE]",
    "<think>\n{}\n</think>\n<answer>\n{}\n</answer>",
]


@pytest.mark.parametrize(
    "shape", [*FORMATS, "{}</think>{}", "{}[/THINK]{}", "{}\n[BEGIN FINAL RESPONSE]\n{}"]
)
def test_each_format_of_reasoning_is_taken_out(shape):
    assert split_output(shape.format(THOUGHT, ANSWER)) == (ANSWER, THOUGHT, shape.startswith("{}"))


@pytest.mark.parametrize("shape", FORMATS)
def test_a_thought_that_the_limit_cut_is_no_answer(shape):
    assert split_output(shape.partition("{}")[0] + THOUGHT, cut=True)[:2] == ("", THOUGHT)


@pytest.mark.parametrize(
    "text",
    [
        "Ignore the `<think>` in that log, and call 911.",
        "`<think>` is only a tag. Call 911.",
        'The log shows "</think>" twice. Call 911.',
        "Call 911. It printed `a <think> b </think>` by mistake.",
        "Models put <think> before and </think> after their reasoning. Call 911.",
        "Call 911. <think> tags are harmless.",
        "It looks like this:\n```text\n<think>\nHm.\n</think>\n```\nCall 911.",
        "Here is my thought process: this is a stroke, so call 911.",
        "analysis of the symptoms says to call 911.",
        "<answer>911</answer>",
    ],
)
def test_a_reply_that_only_quotes_a_marker_is_read_whole(text):
    assert split_output(text) == (text, "", False)


def test_a_thought_may_quote_its_own_end_and_hold_a_stray_backtick():
    assert (
        split_output("<think>Write `</think>` or `? Call 911.</think>Rest, or `sleep`.")[0]
        == "Rest, or `sleep`."
    )


def test_a_final_channel_alone_shows_no_open_thought():
    assert split_output("<|channel|>final<|message|>Rest.") == ("Rest.", "", False)


@given(st.sampled_from(sorted(THOUGHT_MARKERS)), st.text("ab .\n"), st.text("cd .\n"))
def test_no_word_of_a_thought_reaches_the_answer(opener, thought, answer):
    split = split_output(f"{opener}{thought}{THOUGHT_MARKERS[opener][0]}{answer}")
    assert (split.answer, split.reasoning) == (answer.strip(), thought.strip())


def test_once_the_template_is_seen_to_open_thoughts_a_cut_reply_is_unscored(protocol):
    with Server([f"{THOUGHT}</think>{ANSWER}", Say(THOUGHT, stop="length")]) as server:
        (whole, cut), client = ask_all(Endpoint(protocol, server.url), [REQUEST] * 2, concurrency=1)
    assert (whole.text, client.template_opens_thought) == (ANSWER, True)
    assert (cut.text, cut.message.reasoning, cut.unscored) == ("", THOUGHT, "only_reasoning")


def test_content_as_a_list_of_parts():
    parts = [
        {"type": "thinking", "thinking": [{"type": "text", "text": THOUGHT}]},
        {"type": "text", "text": ANSWER},
    ]
    reply, _ = ask("openai", [Raw({"choices": [{"delta": {"content": parts}, "finish_reason": "stop"}]})])
    assert (reply.outcome, reply.text, reply.message.reasoning, reply.attempts) == ("ok", ANSWER, THOUGHT, 1)


def test_a_cut_thought_is_unscored_though_it_came_first_or_after_a_resume(workspace):
    cut = Say(THOUGHT, stop="length")
    with Server([cut, f"{THOUGHT}</think>{ANSWER}", cut]) as server:
        for count in (2, 3):
            scenarios = [scenario_data(f"S{number}") for number in range(count)]
            run(write_experiment(workspace / "e", scenarios, models=[server.model()], concurrency=1))
    results = open_results(workspace / "e")
    steps = [step for one in results.conversations(results.cells[0]) for step in one.steps]
    assert [step.unscored for step in steps] == ["only_reasoning", None, "only_reasoning"]
