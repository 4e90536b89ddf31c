from pathlib import Path

import driftboard
from driftboard.core.evidence import Evidence
from driftboard.core.masking import masked
from support.commands import edit_yaml, write_experiment
from support.endpoints import Server


def test_keys_and_addresses_in_extra_body_are_sent_but_never_stored(workspace):
    body = {"api_key": "sk-private", "top_k": 5, "via": [{"where": "http://gpu7.invalid/v1", "tag": "kept"}]}
    with Server() as server:
        write_experiment("e", models=[server.model()], variants=[{"id": "v", "extra_body": body}])
        driftboard.run("e")
        assert server.calls[0].body.items() >= body.items()
        edit_yaml(
            "e/experiment.yaml", variants=[{"id": "v", "extra_body": body | {"api_key": "sk-private2"}}]
        )
        assert driftboard.run("e").cost.requests == 1
    stored = "".join(path.read_text(encoding="utf-8") for path in Path("e/runs").rglob("*.json*"))
    stored += driftboard.analyze("e", write=False).model_dump_json()
    assert [word in stored for word in ("sk-private", "gpu7", '"top_k": 5', '"kept"')] == [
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


def test_text_at_any_depth_under_a_private_name_is_hidden():
    body = {"auth": {"bearer": ["sk-private"], "retries": 2}, "options": {"style": "kept"}}
    assert masked(body) == {"auth": {"bearer": ["[hidden]"], "retries": 2}, "options": {"style": "kept"}}
