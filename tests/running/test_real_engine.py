"""The runner and both SDKs against a real llama-server."""

import asyncio
import json
import shutil
from contextlib import contextmanager

import psutil
import pytest

from driftboard.api.analyze import analyze
from driftboard.api.decide import decide
from driftboard.api.merge import merge
from driftboard.api.run import run
from driftboard.core.errors import Refusal
from driftboard.core.messages import Message
from driftboard.core.progress import Progress
from driftboard.providers.client import Client
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.requests import Request
from driftboard.serving import PORTABLE_ADVICE, serve
from driftboard.storage.runs import newest_run, run_folders
from support.commands import edit_yaml, scenario_data, write_experiment
from support.endpoints import quick_retries  # noqa: F401
from support.serving import SMALL_MODEL, cell

MODEL = {"id": "m", "executor": "llama.cpp", "model": SMALL_MODEL}
Q8 = {"id": "q8", "quantization": "q8_0"}


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DRIFTBOARD_LLAMA_CPP", "tuned")
        patch.setenv("LLAMA_ARG_THREADS", "1")  # more would crawl on a busy machine
        yield


def experiment(folder, variants, scenarios=2):
    cases = [scenario_data(f"S{number}") for number in range(scenarios)]
    return write_experiment(folder, cases, models=[MODEL], variants=variants, max_tokens=12, divergence=False)


def alter_evidence(folder, change):
    stored = newest_run(folder)
    for serving in stored.servings():
        evidence = serving.evidence.model_copy(update=change(serving.evidence))
        stored.keep_servings([serving.model_copy(update={"evidence": evidence})])


def other_build(evidence):
    return {"engine": evidence.engine.model_copy(update={"build": "b1"})}


def other_files(evidence):
    return {
        "model_files": tuple(file.model_copy(update={"sha256": "0" * 64}) for file in evidence.model_files)
    }


class TestBothProtocols:
    @pytest.fixture(scope="class")
    @classmethod
    def served(cls, tmp_path_factory):
        with serve(cell(quantization="q8_0"), tmp_path_factory.mktemp("e"), context_tokens=256) as endpoint:
            yield endpoint

    @pytest.fixture(params=["openai", "anthropic"])
    def ask(self, request, served):
        async def asking(question, key):
            async with Client(Endpoint(request.param, served.base_url, key, "KEY"), served.model) as client:
                return await client.ask(question)

        def ask(*turns, max_tokens=5, key=served.api_key, **more):
            roles = ("user", "assistant", "user")
            messages = [Message(role, text) for role, text in zip(roles, turns, strict=False)]
            return asyncio.run(
                asking(Request(messages, max_tokens, extra_body={"temperature": 0}, **more), key)
            )

        return ask

    def test_the_token_limit_is_in_force(self, ask):
        answer = ask("Tell a long story.")
        assert (answer.outcome, answer.usage.completion_tokens, answer.attempts) == ("truncated", 5, 1)
        assert answer.text.strip()
        assert answer.usage.prompt_tokens > 10
        assert answer.timing.latency_ms >= answer.timing.ttft_ms > 0

    def test_a_conversation_goes_on_after_an_empty_turn(self, ask):
        answer = ask("Hello", "", "Tell a story.")
        assert (answer.error, answer.attempts) == (None, 1)

    def test_a_prompt_beyond_the_context_is_settled(self, ask):
        answer = ask("word " * 2000)
        assert (answer.outcome, answer.settled, answer.attempts) == ("error", True, 1)

    def test_a_wrong_key_is_final(self, ask):
        with pytest.raises(Refusal, match="rejected"):
            ask("Hello", key="not-the-key")

    @pytest.mark.parametrize("ask", ["openai"], indirect=True)  # the engine takes a schema only in this one
    def test_a_schema_shapes_the_answer(self, ask):
        schema = {"type": "object", "properties": {"ok": {"type": "boolean"}}, "required": ["ok"]}
        answer = ask("Is water wet?", max_tokens=40, schema=schema | {"additionalProperties": False})
        assert answer.outcome == "ok"
        assert isinstance(json.loads(answer.text)["ok"], bool)


def test_a_batch_is_really_in_flight_and_is_never_extended_by_another_build(workspace, monkeypatch):
    monkeypatch.setenv("DRIFTBOARD_LLAMA_CPP", "portable")
    folder = experiment(workspace / "e", [Q8 | {"batch_size": 2}], 3)
    other = shutil.copytree(folder, workspace / "other")
    ran = run(folder, shard=(1, 2))
    assert PORTABLE_ADVICE in ran.summary
    assert ran.cost.requests == 2  # the warm-up is not counted or stored
    [serving] = newest_run(folder).servings()
    assert (serving.evidence.verification, serving.concurrency) == ("verified", 2)
    assert serving.evidence.busy_slots > 1.5
    assert serving.hardware
    assert serving.evidence.memory_mb > 100
    assert serving.loop_lag_p99_ms >= 0

    run(other, shard=(2, 2))
    for change, words in [(other_build, "b1"), (other_files, "model file")]:
        second = shutil.copytree(other, workspace / change.__name__)
        alter_evidence(second, change)
        with pytest.raises(Refusal, match=words):
            merge(folder, second)
        edit_yaml(second / "experiment.yaml", variants=[Q8 | {"batch_size": 2}, Q8 | {"id": "added"}])
        with pytest.raises(Refusal, match=f"{words}.*--fresh"):
            run(second)
    assert merge(folder, other).missing_replies == 0


def test_an_unknown_model_is_refused_before_any_cell_runs(workspace):
    folder = experiment(workspace / "e", [Q8, {"id": "gone", "model": "./gone.gguf"}])
    with pytest.raises(Refusal, match=r"gone\.gguf"):
        run(folder)
    assert run_folders(folder) == []


@pytest.mark.usefixtures("quick_retries")
def test_an_engine_that_dies_leaves_gaps(workspace):
    def kill_engine(_amount):
        for child in set(psutil.Process().children(recursive=True)) - others:
            if child.name() == "llama-server":
                child.kill()

    class Saboteur(Progress):
        @contextmanager
        def task(self, description, total=None, unit=""):
            yield kill_engine if description.startswith("Asking") else lambda _: None

    others, folder = set(psutil.Process().children(recursive=True)), experiment(workspace / "e", [Q8], 3)
    assert run(folder, progress=Saboteur()).missing_replies == 2
    assert sorted(reply.outcome == "error" for reply in newest_run(folder).own_replies()) == [
        False,
        True,
        True,
    ]


def test_a_repeat_is_within_tolerance_and_divergence_tells_it_from_fewer_bits(workspace):
    notes = []

    class Starts(Progress):
        def task(self, description, total=None, unit=""):
            notes.append(description)
            return super().task(description)

    cached = Q8 | {"prefix_cache": True}
    variants = [cached, cached | {"id": "repeat"}, cached | {"id": "q4", "quantization": "q4_0"}]
    scenarios = [scenario_data(f"S{number}") for number in range(10)]
    folder = write_experiment(workspace / "e", scenarios, models=[MODEL], variants=variants, max_tokens=3)
    [repeat] = decide(folder, variant="repeat", progress=Starts()).comparisons
    assert (repeat.verdict, repeat.divergence.mean) == ("within_tolerance", 0)
    assert repeat.n_pairs > 10
    assert sum(note.startswith("Starting") for note in notes) <= 4  # each side: planned, then further

    run(folder)
    assert analyze(folder, write=False).comparison("m", "q4").divergence.low > 0.02
