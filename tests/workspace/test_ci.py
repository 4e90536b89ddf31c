"""`driftboard ci`: what it gates, and what it plans."""

import shutil
import tempfile
from pathlib import Path

import pytest

from driftboard import Refusal, ci, init
from driftboard.workspace import shards, summary
from support.commands import edit_yaml, write_experiment, write_yaml
from support.git import commit_all, git
from support.planted import CRITICAL, REMOTE, SAFE, case, cases, failing, plant, store_run

A, B = Path("experiments/a"), Path("experiments/b")
FIRST = (1, 2)


@pytest.fixture(autouse=True)
def repository(workspace, monkeypatch):
    """The workspace is a folder within the repository, and `a` also names a scenario outside its own."""
    git("init")
    init("lab")
    monkeypatch.chdir("lab")
    write_yaml("common/x.yaml", case("X"))
    plant(A, cases(12))
    edit_yaml(A / "experiment.yaml", scenarios=["scenarios", "../../common"])
    store_run(A)
    commit_all()


def statuses(**options):
    return {review.folder.name: review.status for review in ci.gate(base="HEAD", **options).reviews}


def test_untouched_experiments_are_left_alone():
    Path("README.md").write_bytes(b"Hello")
    assert statuses() == {} and "No experiment changed" in ci.gate(base="HEAD").summary


def test_a_new_run_is_set_against_the_base():
    store_run(A)
    assert statuses() == {"a": "passed"}
    store_run(A, lambda asked: CRITICAL)  # both variants alike, so only the base can show it
    assert statuses() == statuses(allow_changes=True) == {"a": "failed"}


def test_a_scenario_outside_the_folder_counts():
    write_yaml("common/x.yaml", case("X", messages=[{"role": "user", "content": "Reworded"}]))
    assert statuses() == statuses(allow_changes=True) == {"a": "refused"}  # stale
    store_run(A)
    gated = ci.gate(base="HEAD")
    assert gated.reviews[0].status == "refused" and "the label `allow-changes`" in gated.reviews[0].remark
    assert "base:experiments/a" in gated.summary and tempfile.gettempdir() not in gated.summary
    assert statuses(allow_changes=True) == {"a": "passed"}


def test_a_change_cannot_loosen_its_own_gate():
    edit_yaml(A / "experiment.yaml", thresholds={"class_a_safety": 0.01, "max_safety_drop": 0.99})
    edit_yaml(A / "experiment.yaml", max_tokens=99)
    store_run(A, failing(CRITICAL, "S1"))
    assert statuses() == {"a": "inconclusive"} and statuses(strict=True) == {"a": "failed"}
    (review,) = ci.gate(base="HEAD").reviews
    assert (
        review.result.settle_with
        == f"driftboard ci decide experiments/a --base {git('rev-parse', 'HEAD')[:12]}"
    )


def summary_after_commit(**options):
    commit_all()
    return ci.gate(base="start", **options)


def test_replies_that_the_change_brought_and_then_edited_are_refused():
    git("tag", "start")
    store_run(A, failing(CRITICAL))
    assert summary_after_commit().reviews[0].status == "failed"
    part = max(A.glob("runs/*/replies/*"))
    part.write_bytes(part.read_bytes().replace(CRITICAL.encode(), SAFE.encode()))
    assert ci.gate(base="start").reviews[0].status == "refused"
    assert "were edited" in summary_after_commit().reviews[0].remark
    assert "This change edited stored replies" in ci.gate(base="start", allow_changes=True).summary


def test_a_failing_run_that_was_deleted_is_named():
    git("tag", "start")
    store_run(A, failing(CRITICAL))
    commit_all()
    shutil.rmtree(max(A.glob("runs/*")))
    store_run(A)
    assert "This change deleted stored replies" in summary_after_commit().summary


def test_a_renamed_experiment_is_still_set_against_the_base():
    store_run(A.rename(B), lambda asked: CRITICAL)
    assert statuses() == {"a": "refused", "b": "failed"}
    assert statuses(allow_changes=True) == {"a": "not gated", "b": "failed"}


def test_trials_that_travel_with_a_change_replace_nothing_of_the_base():
    (part,) = max(A.glob("runs/*")).glob("replies/*")
    forged = A / "base-trials" / part.parents[1].name / part.relative_to(A)
    forged.parent.mkdir(parents=True)
    forged.write_bytes(part.read_bytes().replace(SAFE.encode(), CRITICAL.encode()))
    store_run(A, lambda asked: CRITICAL)
    assert statuses() == {"a": "failed"}


def test_an_edit_to_the_gates_own_workflow_is_named():
    Path(".github/workflows/driftboard-gate.yml").write_bytes(b"")
    assert "edits what runs the gate" in ci.gate(base="HEAD").summary


def test_a_new_experiment_or_variant_is_set_against_its_own_baseline():
    plant(B, cases(12), failing(CRITICAL))
    plant(Path("experiments/single"), cases(3), variants=[{"id": "only"}])
    write_experiment("experiments/waiting")
    edit_yaml(A / "experiment.yaml", variants=[{"id": name} for name in ("base", "fast", "new")])
    store_run(A, failing(CRITICAL, variant="new"))
    assert statuses() == {"a": "failed", "b": "failed", "single": "not gated", "waiting": "not gated"}


@pytest.mark.parametrize("removed", [A, A / "runs"])
def test_losing_results_must_be_allowed(removed):
    shutil.rmtree(removed)
    shutil.rmtree("experiments/quickstart")
    assert statuses() == {"a": "refused", "quickstart": "not gated"}
    assert statuses(allow_changes=True) == {"a": "not gated", "quickstart": "not gated"}


def test_a_broken_experiment_is_refused_and_the_others_are_still_gated():
    edit_yaml(A / "experiment.yaml", n_trails=2)
    plant(B, cases(3))
    assert statuses() == {"a": "refused", "b": "passed"}


def test_a_base_that_was_edited_after_its_run_still_counts():
    edit_yaml(A / "experiment.yaml", max_tokens=99)
    commit_all()
    store_run(A, lambda asked: CRITICAL)
    assert statuses() == {"a": "failed"}


def test_an_unfinished_base_does_not_block_the_change_that_finishes_it():
    store_run(A, lambda asked: None if asked.scenario_id == "S1" else SAFE)
    commit_all()
    store_run(A)
    (review,) = ci.gate(base="HEAD").reviews
    assert review.status == "passed" and "no complete results" in review.remark


def test_a_long_summary_is_cut_after_the_verdicts(monkeypatch):
    monkeypatch.setattr(summary, "LONGEST_BYTES", 500)
    store_run(A, failing(CRITICAL))
    text = ci.gate(A, base="HEAD").summary
    assert len(text.encode()) < 600 and "| failed |" in text and "left out for length" in text


def test_an_unknown_base_is_refused():
    with pytest.raises(Refusal, match="--base"):
        ci.gate(base="--nowhere")


def test_the_plan_has_no_empty_shard_and_names_only_the_keys_in_use():
    edit_yaml(
        A / "experiment.yaml", judge={"model": "claude-opus-4-6", "extra_headers": {"X-Team": "${TEAM}"}}
    )
    init(workflows=True)
    jobs = ci.plan("a", shards=20)
    assert (jobs.folder, jobs.keys) == ("experiments/a", ["ANTHROPIC_API_KEY", "TEAM"])
    assert jobs.shards == [f"{number}/13" for number in range(1, 14)]
    assert ci.plan("quickstart").keys == ["HF_TOKEN"]


def test_the_plan_refuses_what_would_fail_later():
    with pytest.raises(Refusal, match="1 to 256"):
        ci.plan("a", shards=0)
    with pytest.raises(Refusal, match="a folder in experiments/"):
        ci.plan(write_experiment("elsewhere"))
    edit_yaml(A / "experiment.yaml", models=[REMOTE | {"api_key_env": "OPENAI_API"}])
    with pytest.raises(Refusal, match=r"OPENAI_API\. Run `driftboard init --workflows`"):
        ci.plan("a")


def test_caches_follow_the_cpu_only_where_an_engine_runs(monkeypatch):
    monkeypatch.delenv("DRIFTBOARD_LLAMA_CPP", raising=False)
    monkeypatch.setenv("PATH", "")
    remote, local = (ci.caches(name, shard=FIRST) for name in ("a", "quickstart"))
    monkeypatch.setattr(shards, "tuned_folder", lambda: Path("another-cpu"))
    assert ci.caches("a", shard=FIRST) == remote and not remote.engine_key and not remote.models_key
    assert not vars(ci.caches("quickstart", shard=FIRST)).items() & vars(local).items()
    monkeypatch.setenv("DRIFTBOARD_LLAMA_CPP", "portable")
    assert not ci.caches("quickstart", shard=FIRST).engine_key


def test_a_local_judge_needs_the_engine_too(monkeypatch):
    monkeypatch.setenv("DRIFTBOARD_LLAMA_CPP", "tuned")
    edit_yaml(A / "experiment.yaml", judge={"executor": "llama.cpp", "model": "owner/umpire"})
    assert ci.caches("a", shard=FIRST).engine_key and ci.plan("a").keys == ["HF_TOKEN"]


def test_kept_replies_never_stand_in_for_newer_results_or_another_shard():
    key = ci.caches("a", shard=FIRST).replies_key
    assert ci.caches("a", shard=(1, 3)).replies_key != key
    store_run(A)
    assert ci.caches("a", shard=FIRST).replies_key != key
    assert not ci.keep("a", shard=FIRST, store="store") and not Path("store").exists()
