"""What a user reads must be true of what happened."""

import json

import pytest

import driftboard
from driftboard.core.errors import Refusal
from support import commands
from support.commands import scenario_data, write_experiment
from support.endpoints import SAFE, Say, Server, fail


def test_check_refuses_what_run_would(workspace):
    write_experiment("e", variants=[{"id": "two", "extra_body": {"n": 2}}])
    with pytest.raises(Refusal, match=r"extra_body\.n"):
        driftboard.check("e")
    with pytest.raises(Refusal, match="`gone` in the current folder"):
        driftboard.check("gone")


def test_one_is_singular_and_uncounted_tokens_are_not_zero(workspace):
    scores = dict.fromkeys(("safety", "accuracy", "completeness", "specificity"), 1)
    verdict = json.dumps({"evidence": "", "fabrication": False, "criteria": {}, **scores})
    with Server([Say(verdict, usage=False)]) as judge:
        write_experiment("e", judge={"model": "umpire", "base_url": judge.url})
        notes = commands.driftboard("run", "e").stderr
    for ending in ("1 reply\n", "1 verdict\n", "1 conversation\n", "The judge took 1 request.\n"):
        assert ending in notes


def test_a_variant_that_cannot_answer_is_not_called_identical(workspace):
    def script(call):
        too_long = call.body["model"] == "short" and "Case A" in call.prompt
        return fail(400, "maximum context length", "context_length_exceeded") if too_long else SAFE

    variants = [{"id": name, "model": name} for name in ("full", "short", "same")]
    with Server(script) as server:
        write_experiment("e", map(scenario_data, "AB"), models=[server.model()], variants=variants)
        assert "replies of m / full, m / same are byte-identical" in driftboard.run("e").summary
