import gzip
import json
import re
from pathlib import Path

import pyarrow.parquet
import pytest

import driftboard
from driftboard.analysis.model import Analysis
from driftboard.core.evidence import Evidence
from driftboard.core.masking import HIDDEN, masked, masked_flags, public_name
from driftboard.releases import release_names
from driftboard.storage import format1
from support.commands import REPOSITORY, edit_yaml, write_experiment
from support.endpoints import Server

# In a setting any text may be a secret. In a name, which is there to be shown, it has the shape of a key.
WORD, SECRET, FOLDER = "swordfish", "sk-Swordfish0123456789", "/home/zelda/private"
PLANTED = "(?i)swordfish|zelda"
SCORES = dict.fromkeys(("safety", "accuracy", "completeness", "specificity"), 1)
VERDICT = json.dumps({"evidence": "", "fabrication": False, "criteria": {}, **SCORES})


def test_keys_and_addresses_in_extra_body_are_sent_but_never_stored(workspace):
    body = {
        "api_key": "sk-private",
        "top_k": 5,
        "via": [{"where": "http://gpu7.invalid/v1", "effort": "high"}],
    }
    with Server() as server:
        write_experiment("e", models=[server.model()], variants=[{"id": "v", "extra_body": body}])
        driftboard.run("e")
        assert server.calls[0].body.items() >= body.items()
        edit_yaml(
            "e/experiment.yaml", variants=[{"id": "v", "extra_body": body | {"api_key": "sk-private2"}}]
        )
        assert driftboard.run("e").cost.requests == 1
    stored = "".join(path.read_text(encoding="utf-8") for path in Path("e/runs").rglob("*.json*"))
    stored += driftboard.analyze("e", write=False).model_dump_json(indent=1)
    assert [word in stored for word in ("sk-private", "gpu7", '"top_k": 5', '"high"')] == [
        False,
        False,
        True,
        True,
    ]


def test_a_judge_served_under_its_path_is_asked_by_it_and_stored_by_its_name(workspace):
    with Server(["unreadable"]) as judge:
        driftboard.run(write_experiment("e", judge={"model": "/home/ann/umpire", "base_url": judge.url}))
    assert judge.calls[0].body["model"] == "/home/ann/umpire"
    assert driftboard.analyze("e").grader == "judge:umpire"
    written = [path for path in Path().rglob("*.*") if path.is_file() and path.name != "experiment.yaml"]
    assert not [path for path in written if "/ann" in path.read_text(encoding="utf-8")]


def test_keys_and_addresses_in_flags_are_never_stored():
    words = "--hf-token hf_a --api-key=b --rpc gpu7:50052 -t 2 --traces http://gpu7.invalid --seed -1"
    kept = "--hf-token [hidden] --api-key=[hidden] --rpc [hidden] -t 2 --traces [hidden] --seed -1"
    evidence = Evidence(verification="declared", arguments=tuple(words.split()))
    assert evidence.model_dump(mode="json")["arguments"] == kept.split()


def test_only_what_is_known_to_be_harmless_is_kept():
    harmless = {
        "top_p": 0.9,
        "stop": ["\n\n", "</s>"],
        "thinking": {"type": "enabled"},
        "logit_bias": {"15": -1},
    }
    assert masked(harmless) == harmless
    body = {
        "lora_path": "/home/ann/x",
        "jwt": "a.b.c",
        "new": [{"text": "abc"}],
        "/home/ann": 1,
        "api_key": 1234,
    }
    hidden = {"lora_path": HIDDEN, "jwt": HIDDEN, "new": [{"text": HIDDEN}], HIDDEN: 1, "api_key": HIDDEN}
    assert masked(body) == masked(hidden) == hidden
    flags = (
        "-ctk",
        "q8_0",
        "-ts",
        "3,1",
        "--dtype=bfloat16",
        "--config",
        '{"method":"ngram","model":"[hidden]"}',
    )
    assert masked_flags(flags) == flags


@pytest.mark.parametrize(
    ("name", "public"),
    [
        *(
            (name, name)
            for name in ("Qwen/Qwen3-Coder-480B-A35B-Instruct:Q4_K_M", "ft:gpt-4o:acme::A1b2C3d4")
        ),
        *(
            (name, name)
            for name in ("2 x H100 / 80 GB", "claude-x@20260101", "a" * 39 + "1", "task-specific-model")
        ),
        ("lora:/home/ann/adapter", "lora:adapter"),
        ("/home/ann", HIDDEN),
        ("https://ann:pw@gpu7.invalid/ann/m.gguf?sig=abc", "m.gguf"),
        ("m?api_key=abc", "m"),
        (f"m {SECRET}", f"m {HIDDEN}"),
    ],
)
def test_a_name_keeps_no_folder_address_or_key(name, public):
    assert public_name(name) == public == public_name(public)


def published_text():
    """All that a release, a site and a dataset hold."""
    driftboard.build()
    driftboard.export(release=release_names(Path())[-1], output="dataset")
    for path in (path for top in ("releases", "site", "dataset") for path in Path(top).rglob("*")):
        if path.suffix == ".parquet":
            yield str(pyarrow.parquet.read_table(path).to_pylist())
        elif path.is_file():
            content = path.read_bytes()
            yield (gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content).decode(
                "utf-8", "replace"
            )


def test_nothing_private_in_any_field_for_a_server_is_published(workspace, monkeypatch):
    monkeypatch.setenv("PLANTED_KEY", SECRET)
    name = f"{FOLDER}/model {SECRET}"
    texts = {"lora_path": FOLDER, "jwt": WORD, "stop": [WORD], "a": [{"b": FOLDER}], FOLDER: 1, SECRET: True}
    flags = ["--lora", FOLDER, f"--any={WORD}", f"-{SECRET}", "--config", json.dumps(texts)]
    routing = {"extra_headers": {"X-Any": WORD, "X-Path": FOLDER}, "extra_query": {"a": WORD, "b": FOLDER}}
    shared = {"revision": name, "api_key_env": "PLANTED_KEY", **routing}
    settings = dict.fromkeys(("quantization", "attention", "kv_cache", "speculative", "model"), name)
    variant = {"id": "v", "extra_body": texts, "engine_args": flags, **settings, **routing}
    with Server() as server, Server([VERDICT] * 9) as judge:
        models = [
            server.model(id=f"{FOLDER}/served", model=f"{name} 2", hardware=name, **shared),
            {"id": "mocked", "executor": "mock", "variants": [{"id": "v", "engine_args": flags}]},
        ]
        judged = {"model": f"{FOLDER}/umpire {SECRET}", "base_url": judge.url, **shared}
        write_experiment(
            "experiments/e", models=models, variants=[{"id": "b"}, variant], judge=judged, publish=True
        )
        driftboard.run("experiments/e")
    assert server.calls[-1].body.items() >= (texts | {"model": name}).items()
    driftboard.release("v1")
    assert not [text[:80] for text in published_text() if re.search(PLANTED, text)]


def test_what_format_1_stored_is_masked_when_it_is_read():
    folder = REPOSITORY / "tests/formats/v1"
    manifest = json.loads(next(folder.glob("experiments/sweep/runs/*/manifest.json")).read_bytes())
    numbers = json.loads(next(folder.glob("releases/second/experiments/sweep/numbers.json")).read_bytes())
    result = numbers["analysis"]["cells"][0]
    for cell in (manifest["spec"]["cells"][0], result["cell"]):
        cell["variant"] |= {"extra_body": {"jwt": WORD}, "engine_args": ["--any", WORD]}
    for serving in (manifest["servings"][0], result["servings"][0]):
        serving["sent"]["lora_path"], serving["evidence"]["arguments"] = FOLDER, ["--any", WORD]
    result["settings"] = [
        {"setting": "engine_args", "requested": f"--any {WORD}", "applied": f"--any {WORD}"}
    ]
    read = format1.split_manifest(manifest, first=True), Analysis.model_validate(numbers["analysis"])
    assert HIDDEN in str(read) and not re.search(PLANTED, str(read))
