"""vLLM needs a GPU, so these run against a stand-in that follows its source."""

import os
import shutil
import sys
import threading

import psutil
import pytest

from driftboard import serving
from driftboard.core.errors import Refusal
from support import vllm_stand_in
from support.serving import SMALL_MODEL, ask, cell, still_running

ALL_AXES = {
    "quantization": "fp8",
    "batch_size": 8,
    "attention": "flash_v2",
    "kv_cache": "fp8",
    "speculative": "ngram",
}
NGRAM = '--speculative-config {"method":"ngram"}'


@pytest.fixture
def managed(tmp_path, monkeypatch):
    program = tmp_path / "vllm"
    program.write_text(
        f'#!/bin/sh\nexec "{sys.executable}" "{vllm_stand_in.__file__}" "$@"\n', encoding="utf-8"
    )
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "config.json").write_text('{"max_position_embeddings": 2048}', encoding="utf-8")
    return lambda model="mine", **settings: serving.serve(
        cell(model, "vllm", **settings), tmp_path, context_tokens=4096
    )


@pytest.fixture
def remote(tmp_path):
    servers = []

    def evidence(flags, dev_mode, model="triage", **settings):
        server = vllm_stand_in.StandIn(["triage", *flags.split()], dev_mode, key="sk-secret")
        servers.append(server)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        served = cell(model, "vllm", server.base_url, **settings)
        with serving.serve(served, tmp_path, context_tokens=256, api_key="sk-secret") as endpoint:
            return endpoint.evidence()

    yield evidence
    for server in servers:
        server.shutdown()
        server.server_close()
        assert {(method, key) for method, _, key in server.requests} == {("GET", "Bearer sk-secret")}


def test_a_started_server_is_verified_on_every_axis_and_stopped(managed, tmp_path):
    earlier = psutil.Process().children(recursive=True)
    with managed(**ALL_AXES) as endpoint:
        started = [child for child in psutil.Process().children(recursive=True) if child not in earlier]
        ask(endpoint, "Help.")
        evidence = endpoint.evidence()
    assert (evidence.verification, evidence.engine.build) == ("verified", "0.36.0")
    assert [setting.applied for setting in evidence.settings] == ["fp8", "8", "FLASH_ATTN", "fp8", "ngram"]
    assert (evidence.drafted_tokens, evidence.accepted_tokens, evidence.memory_mb) == (10, 5, None)
    assert evidence.arguments[:2] == ("--max-model-len", "2048")
    assert str(tmp_path) not in evidence.model_dump_json()
    assert started
    assert still_running(started) == []


def test_a_hub_model_is_held_to_one_commit(managed):
    with managed(SMALL_MODEL, quantization="fp16", speculative=SMALL_MODEL) as endpoint:
        evidence = endpoint.evidence()
    assert evidence.verification == "verified"
    served, draft = evidence.model_files
    assert served.name.startswith(f"{SMALL_MODEL}@") and (draft.role, draft.name) == ("draft", served.name)
    assert served.name.split("@")[1].split("/")[0] in " ".join(evidence.arguments)


@pytest.mark.parametrize(
    "part", ["mine/pytorch_model.bin", "mine/chat_template.jinja", "draft/a.safetensors"]
)
def test_a_change_to_any_part_of_a_local_model_or_its_draft_shows(managed, tmp_path, part):
    shutil.copytree(tmp_path / "mine", tmp_path / "draft")
    seen = []
    for content in (b"old", b"newer"):
        (tmp_path / part).write_bytes(content)
        with managed(speculative="draft") as endpoint:
            seen.append(endpoint.evidence())
    assert seen[0].model_files != seen[1].model_files
    assert seen[1].verification == "verified" and str(tmp_path) not in seen[1].model_dump_json()


@pytest.mark.parametrize(
    ("flag", "setting"),
    [
        ("--quantization", "quantization"),
        ("--max-num-seqs", "batch_size"),
        ("--kv-cache-dtype", "kv_cache"),
        ("--speculative-config", "speculative"),
        ("--served-model-name", "model"),
    ],
)
def test_a_flag_that_the_server_drops_stops_the_run(managed, monkeypatch, flag, setting):
    monkeypatch.setenv("STAND_IN_IGNORES", flag)
    with pytest.raises(Refusal, match=f"{setting}: the variant needs"), managed(**ALL_AXES):
        pass


def test_a_missing_vllm_is_refused(managed, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path / "mine"))
    with pytest.raises(Refusal, match="`vllm` is not on PATH"), managed():
        pass


@pytest.mark.parametrize(
    ("flags", "dev_mode", "settings", "verification"),
    [
        ("--quantization awq", True, {"quantization": "awq"}, "verified"),
        ("--quantization awq", True, {"quantization": "int4"}, "verified"),
        ("--quantization awq", False, {"quantization": "awq"}, "declared"),
        ("--quantization gptq", True, {"quantization": "int4"}, "declared"),
        ("--quantization compressed-tensors", True, {"quantization": "fp8"}, "declared"),
        ("", True, {"quantization": "bf16", "kv_cache": "bf16", "speculative": "off"}, "verified"),
        ("", True, {"attention": "flash"}, "declared"),
        ("--attention-backend FLASH_ATTN", True, {"attention": "flash"}, "verified"),
        ("--attention-backend FLASH_ATTN", True, {"attention": "flash_v2"}, "declared"),
        ("--kv-cache-dtype fp8", False, {"kv_cache": "fp8"}, "verified"),
        ("--kv-cache-dtype fp8", False, {"kv_cache": "fp8", "batch_size": 4}, "declared"),
        (NGRAM, False, {"speculative": "enabled"}, "verified"),
        (NGRAM, False, {"speculative": "ngram"}, "declared"),
        ("", True, {}, "verified"),
        ("", False, {}, "declared"),
    ],
)
def test_an_endpoint_is_verified_only_as_far_as_it_tells(remote, flags, dev_mode, settings, verification):
    evidence = remote(flags, dev_mode, **settings)
    assert evidence.verification == verification
    assert "127.0.0.1" not in evidence.model_dump_json()


@pytest.mark.parametrize(
    ("flags", "dev_mode", "settings"),
    [
        ("", True, {"quantization": "awq"}),
        ("", True, {"quantization": "fp16"}),
        ("--quantization awq", True, {"quantization": "bf16"}),
        ("--quantization awq", True, {"quantization": "int8"}),
        ("--quantization gptq", True, {"quantization": "awq"}),
        ("--attention-backend TRITON_ATTN", True, {"attention": "flash"}),
        ("--max-num-seqs 2", True, {"batch_size": 4}),
        (NGRAM, True, {"speculative": "owner/draft"}),
        (NGRAM, False, {"speculative": "off"}),
        ("", False, {"speculative": "ngram"}),
        ("", False, {"kv_cache": "fp8"}),
        ("--served-model-name sk-secret", False, {"model": "triage"}),
    ],
)
def test_an_endpoint_that_contradicts_the_variant_is_refused(remote, flags, dev_mode, settings):
    with pytest.raises(Refusal, match=f"{next(iter(settings))}: the variant needs") as refusal:
        remote(flags, dev_mode, **settings)
    assert "sk-secret" not in str(refusal.value)
