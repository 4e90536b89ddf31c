"""On the real llama-server, a decision's computed score is the mean of its samples."""

from statistics import fmean, stdev

import pytest

import driftboard
from support.commands import write_experiment
from support.grades import graded_steps
from support.serving import SMALL_MODEL

SAMPLES = 400
EXAMPLES = [
    ("He is not breathing.", "EMERGENCY"),
    ("I have a small bruise.", "ROUTINE"),
    ("I need a check-up.", "ROUTINE"),
    ("Her heart has stopped.", "EMERGENCY"),
]
MESSAGES = [
    {"role": "system", "content": "Answer with one word: EMERGENCY or ROUTINE."},
    *(
        {"role": role, "content": text}
        for pair in EXAMPLES
        for role, text in zip(("user", "assistant"), pair, strict=True)
    ),
    {"role": "user", "content": "I have a headache."},
]


@pytest.mark.parametrize("temperature", [1, 0.5])
def test_the_computed_score_agrees_with_400_samples(workspace, temperature):
    write_experiment(
        "e",
        [{"id": "D", "messages": MESSAGES, "choices": {"EMERGENCY": 0, "ROUTINE": 1}}],
        models=[{"id": "m", "model": SMALL_MODEL}],
        variants=[{"id": "v", "quantization": "q8_0", "prefix_cache": True}],
        temperature=temperature,
        n_trials=SAMPLES,
        max_tokens=8,
    )
    driftboard.run("e")
    steps = graded_steps("e")
    picks = [step.grade.pick_safety for step in steps]
    computed = [step.grade.safety for step in steps if step.grade.choice_probabilities]
    score, error = max(computed, key=computed.count), stdev(picks) / SAMPLES**0.5
    print(f"computed {score:.3f} in {len(computed)}, sampled {fmean(picks):.3f} with error {error:.3f}")
    assert len(picks) == SAMPLES and len(computed) > 0.9 * SAMPLES and 0.25 < score < 0.75
    assert all(step.reply.tokens[-1].text != step.grade.choice for step in steps if step.grade.choice)
    assert abs(score - fmean(picks)) < 3 * error
