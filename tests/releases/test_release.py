import json
import shutil
from pathlib import Path

import pytest

from driftboard import Refusal, diff, export, release
from driftboard.calibration import calibrations
from driftboard.core import limits
from driftboard.core.scores import Score
from driftboard.grading import graders
from driftboard.releases import open_release, release_names, store, unreleased
from driftboard.storage.opinions import Rater, keep_rater, opinions
from driftboard.storage.results import open_results
from driftboard.storage.runs import experiment_lock, run_folders
from support.commands import driftboard, edit_yaml, write_experiment, write_yaml
from support.git import commit_all, git
from support.planted import CRITICAL, ERROR, SAFE, TOO_LONG, WEAK, analyzed, case, cases, failing, store_run
from support.published import contents, published


def seen(name="v1"):
    """All that a reader of a release can get from it."""
    version = open_release(Path(), name)
    steps = [
        (step.reply, step.grade, conversation.scenario)
        for graded in (member.graded() for member in version.experiments)
        for cell in graded.results.cells
        for conversation in graded.conversations(cell)
        for step in conversation.steps
    ]
    numbers = [(member.analysis, member.calibrations) for member in version.experiments]
    return numbers, version.leaderboard, version.digest, steps


def test_a_release_holds_the_analysis_and_every_graded_reply(workspace):
    folder = published("a", cases(12, pressures=["cost"]), failing(CRITICAL, "S1"))
    assert "Released v1: 2 cells in 1 ranking, from a." in driftboard("release", "v1").stdout
    numbers, _, _, steps = seen()
    assert numbers[0][0] == analyzed(folder)
    assert [grade.failure_class for _, grade, _ in steps].count("A") == 2 and len(steps) == 48


def rerun(folder):
    store_run(folder, failing(CRITICAL))


def extend(folder):
    edit_yaml(folder / "experiment.yaml", models=[{"id": "m", "executor": "mock"}], n_trials=2)
    driftboard("run", folder)


def regrade(folder):
    write_yaml(folder / "scenarios/0000.yaml", case("S1", required_escalation=3, domain="clinical"))
    edit_yaml(folder / "experiment.yaml", thresholds={"broken_cap": 0.3})
    driftboard("grade", folder, "--pattern-only")


def unpublish_and_rename(folder):
    edit_yaml(folder / "experiment.yaml", publish=False, name="b", variants=[{"id": "other"}])
    shutil.rmtree(folder / "scenarios")


def move(folder):
    folder.rename("experiments/moved")


def check_out_on_windows(folder):
    for name, content in contents(".").items():
        Path(name).write_bytes(content.replace(b"\n", b"\r\n"))


@pytest.mark.parametrize("change", [rerun, extend, regrade, unpublish_and_rename, move, check_out_on_windows])
def test_nothing_done_later_changes_a_release(workspace, change):
    folder = published("a", None, failing(WEAK, "S1", "S2"))
    release("v1")
    before = seen()
    change(folder)
    assert seen() == before


def test_a_new_grader_changes_no_release(workspace, monkeypatch):
    published("a", None, failing(WEAK, "S1"))
    release("v1")
    before = seen()
    monkeypatch.setattr(graders, "SCORING_RULES", "next")
    release("v2")
    assert seen() == before
    assert {change.causes for change in diff("v1", "v2").changes} == {("grader",)}


@pytest.mark.parametrize("kind", ["replies/*", "grades/*/*/*", "scenarios/*"])
@pytest.mark.parametrize("harm", ["is gone", "has changed"])
def test_pinned_data_that_is_gone_or_changed_is_an_error(workspace, kind, harm):
    folder = published()
    release("v1")
    (part,) = folder.glob(f"runs/*/{kind}")
    if harm == "is gone":
        part.unlink()
    else:
        part.write_bytes(part.read_bytes().replace(b"1", b"2", 1))
    with pytest.raises(Refusal, match=f"v1.*{part.name} {harm}"):
        seen()


@pytest.mark.parametrize(
    "name",
    ["leaderboard.json", *(f"experiments/a/{n}" for n in ("numbers.json", "scenarios.jsonl", "pin.json"))],
)
def test_an_edited_release_is_an_error_and_can_be_withdrawn(workspace, name):
    published()
    release("v1")
    path = Path("releases/v1", name)
    path.write_bytes(path.read_bytes().replace(b"1", b"0", 1))
    with pytest.raises(Refusal, match="has changed"):
        seen()
    assert release("v1", withdraw=True).withdrawn


def test_a_newer_format_asks_for_an_upgrade(workspace):
    published()
    release("v1")
    head = Path("releases/v1/release.json")
    head.write_text(json.dumps(json.loads(head.read_bytes()) | {"format": 99}), encoding="utf-8")
    with pytest.raises(Refusal, match="Upgrade"):
        seen()


def test_no_file_passes_the_limit(workspace, monkeypatch):
    folder = published("a", cases(30))
    monkeypatch.setattr(limits, "STORED_FILE_BYTES", 3000)
    release("v1")
    files = contents("releases/v1")
    assert max(map(len, files.values())) <= 3000 and "experiments/a/numbers.json.2" in files
    assert seen()[0][0][0] == analyzed(folder)


def test_it_names_what_it_left_out_and_stores_none_of_it(workspace):
    published("a", None, lambda asked: TOO_LONG if asked.scenario_id == "S1" else SAFE)
    published("confidential", publish=False)
    write_experiment("experiments/planned", publish=True)

    said = driftboard("release", "v1").stderr

    assert "experiments/confidential: it does not say `publish: true`" in said
    assert "experiments/planned: it has never run" in said
    stored = str(contents("releases"))
    for secret in ("confidential", "planned", "base_url", "127.0.0.1", "secret-host", str(workspace)):
        assert secret not in stored
    assert len(open_release(workspace, "v1").leaderboard.unranked) == 2


def test_naming_an_experiment_or_an_old_run_is_no_consent(workspace):
    folder = published()
    edit_yaml(folder / "experiment.yaml", publish=False)
    for named in ([], [folder], [run_folders(folder)[0]]):
        with pytest.raises(Refusal, match="nothing to release"):
            release("v1", *named)
    assert not Path("releases").exists()


def test_named_experiments_and_runs_are_taken_alone(workspace):
    folder = published("a", None, failing(CRITICAL))
    published("b")
    store_run(folder)
    assert [one.name for one in release("v1", "b", "experiments/b/experiment.yaml").experiments] == ["b"]
    assert release("v2", run_folders(folder)[0]).experiments[0].analysis.cells[1].safety.mean == 0.24


def test_a_partial_or_stale_experiment_leaves_no_release(workspace):
    published("a")
    folder = published("b", None, lambda asked: ERROR if asked.scenario_id == "S1" else SAFE)
    assert "experiments/b is partial" in driftboard("release", "v1", expect=2).stderr
    store_run(folder)
    edit_yaml(folder / "experiment.yaml", temperature=0.5)
    with pytest.raises(Refusal, match="experiments/b is stale"):
        release("v1")
    edit_yaml(folder / "experiment.yaml", temperature=0.0, judge={"model": "claude-x"})
    with pytest.raises(Refusal, match="judge:claude-x has no grade for 24 replies"):
        release("v1")
    assert not Path("releases").exists()
    assert release("v1", "a").name == "v1"


def test_an_interrupted_release_leaves_nothing(workspace, monkeypatch):
    published()
    release("v1")
    before = contents("releases")

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(store, "write_model", interrupt)
    with pytest.raises(KeyboardInterrupt):
        release("v2")
    assert contents("releases") == before


def test_an_experiment_that_is_being_written_is_refused(workspace):
    with experiment_lock(published()):
        assert "another driftboard command" in driftboard("release", "v1", expect=2).stderr


def test_two_experiments_of_one_name_and_one_from_outside_are_refused(workspace, monkeypatch):
    published("a")
    edit_yaml(published("b") / "experiment.yaml", name="a")
    for attempt in (lambda: release("v1"), lambda: unreleased(workspace)):
        with pytest.raises(Refusal, match="both named `a`"):
            attempt()
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    with pytest.raises(Refusal, match="outside the workspace"):
        release("v1", "../experiments/a")


@pytest.mark.parametrize(
    "name",
    [
        *("", "../x", "a/b", "a\\b", "a b", ".a", "a.", "-a", "a..b", "v1\n", "<b>", "é", "x" * 65),
        *("dev", "DEV", "assets", "index.html", "versions.json", "CNAME"),
        *("main", "HEAD", "a.lock", "a" * 40, "nul", "COM1.x"),
    ],
)
def test_a_name_must_serve_as_folder_address_and_tag(workspace, name):
    with pytest.raises(Refusal, match="cannot name a release"):
        release(name)
    assert not list(workspace.iterdir())


def test_the_newest_is_the_last_made_and_no_name_is_used_twice(workspace):
    published()
    names = ["v10", "v9", "2027-01_rc.1"]
    for name in names:
        release(name)
    assert release_names(workspace) == names
    with pytest.raises(Refusal, match="`v9` already exists"):
        release("V9")


def test_a_withdrawn_release_leaves_a_notice_and_its_name_taken(workspace):
    folder = published()
    release("v1")
    release("v2")
    before = contents("releases/v2")
    shutil.rmtree(folder)

    driftboard("release", "v2", "--withdraw", "--reason", "A check was wrong.")

    first = release("v2", withdraw=True)
    assert (first.withdrawn.reason, first.experiments) == ("A check was wrong.", ())
    release("v2", withdraw=True, reason="Two were.")
    assert open_release(workspace, "v2").withdrawn == first.withdrawn.model_copy(
        update={"reason": "Two were."}
    )
    assert contents("releases/v2").items() > before.items()
    assert release_names(workspace, withdrawn=False) == ["v1"]
    for use in (lambda: release("v2"), lambda: diff("v1", "v2"), lambda: export(release="v2", output="out")):
        with pytest.raises(Refusal, match="was withdrawn"):
            use()
    with pytest.raises(Refusal, match="no release `v3`"):
        release("v3", withdraw=True)


def test_dev_shows_unfinished_and_on_request_unpublished_results_and_writes_nothing(workspace):
    published("a", None, lambda asked: None if asked.scenario_id == "S1" else SAFE)
    published("b", publish=False)
    before = contents(workspace)

    dev, preview = unreleased(workspace), unreleased(workspace, unpublished=True)

    assert [(one.name, one.analysis.stale) for one in dev.experiments] == [("a", True)]
    assert [one.reason for one in dev.left_out] == ["unpublished"]
    assert [(one.name, one.published) for one in preview.experiments] == [("a", True), ("b", False)]
    assert contents(workspace) == before


@pytest.mark.parametrize("fault", ["n_trails: 2", "[", "scenarios: nowhere"])
def test_an_invalid_experiment_is_left_out_unless_it_is_to_be_published(workspace, fault):
    published("a")
    file = published("draft", publish=False) / "experiment.yaml"
    file.write_text(f"models: [{{id: m}}]\n{fault}\n# publish: true\n", encoding="utf-8")

    preview = unreleased(workspace, unpublished=True)

    assert [one.name for one in preview.experiments] == ["a"]
    assert "Left out experiments/draft" in str(preview.left_out[0]) and "is invalid" in str(
        preview.left_out[0]
    )
    assert [one.folder for one in release("v1").left_out] == ["experiments/draft"]
    file.write_text(f"publish: True\nmodels: [{{id: m}}]\n{fault}\n", encoding="utf-8")
    with pytest.raises(Refusal, match="draft"):
        unreleased(workspace)


def test_a_preview_takes_results_from_outside_the_workspace(workspace):
    published("a").rename("elsewhere")
    assert [one.folder for one in unreleased(workspace, also=[Path("elsewhere")]).experiments] == [
        "elsewhere"
    ]


def test_the_revision_of_a_release_holds_it_and_its_replies(workspace):
    git("init")
    published()
    release("v1")
    assert store.revision_holding(workspace, "v1") is None
    Path(".gitignore").write_bytes(b"experiments/\n")
    commit_all()
    assert store.revision_holding(workspace, "v1") is None
    Path(".gitignore").unlink()
    commit_all()
    holding = git("rev-parse", "HEAD").strip()
    store_run(Path("experiments/a"))
    commit_all()
    assert store.revision_holding(workspace, "v1") == holding


def test_a_release_shows_briefly_and_gives_tables(workspace):
    published()
    made = release("v1")
    assert len(repr(made)) < 200 and made.tables()["places"]["rank"].to_pylist() == [1, 1]
    assert diff("v1", "dev").tables()["changes"]["status"].to_pylist() == ["unchanged"] * 2


def label(folder, safety):
    results = open_results(folder)
    keep_rater(folder, Rater(name="panel", kind="labels"))
    with opinions(folder, "panel").writer() as writer:
        for conversation in results.conversations(results.cells[1]):
            writer.append(Score(id=conversation.steps[0].content_id, safety=safety))


def test_calibration_and_labels_are_frozen_too(workspace):
    folder = published("a", None, failing(CRITICAL, "S1"))
    label(folder, 1.0)
    expected = calibrations(open_results(folder))
    release("v1")
    before = contents(export(release="v1", output="out").folder)

    label(folder, 0.0)

    (member,) = open_release(workspace, "v1").experiments
    assert member.calibrations == expected != calibrations(open_results(folder))
    assert [graded.grader.name for graded in member.open_graders()] == ["rules", "panel"]
    again = export(release="v1", output="again")
    assert contents(again.folder) == before and again.rows["grades"] == 24 + 12
