"""Each way for a change to weaken its own gate is refused, undone or named."""

import shutil

import pytest

from driftboard import Refusal, grade, regression
from driftboard.gate.counterparts import counterparts, why_unaskable
from driftboard.storage.experiments import read_experiment
from support.commands import edit_yaml, write_experiment, write_yaml
from support.planted import CRITICAL, REMOTE, SAFE, TWO_VARIANTS, WEAK, case, cases, failing, plant, store_run

WAIVER = {"scenario": "S1", "model": "m", "variant": "fast", "reason": "Known."}
ELSEWHERE = {"base_url": "http://127.0.0.1:10/v1"}


@pytest.fixture
def sides(tmp_path):
    old = plant(tmp_path / "old", cases(12, tags=["grave"], cluster="one"), gate_tags=["grave"])
    return old, shutil.copytree(old, tmp_path / "new")


def changes(old, new, **options):
    return " ".join(regression(baseline=old, current=new, **options).changes)


def replace_in(folder, pattern, old, new):
    (part,) = folder.glob(pattern)
    assert old.encode() in part.read_bytes()
    part.write_bytes(part.read_bytes().replace(old.encode(), new.encode()))


def test_a_copy_has_no_changes(sides):
    assert changes(*sides) == ""


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        ({"accepted": [WAIVER]}, "New waivers: S1 in m / fast"),
        ({"gate_tags": []}, "Removed `gate_tags`, still tested here: grave"),
        ({"publish": True}, "publish changed from False to True"),
        ({"seed": 7}, "seed changed from 42 to 7"),
        ({"variants": TWO_VARIANTS[::-1]}, "The baseline of m changed from base to fast"),
        ({"models": [REMOTE | {"model": "other"}]}, 'm / base: model changed from "m" to "other"'),
        ({"variants": [{"id": "base"}, {"id": "fast"}]}, 'system_prompt changed from "Be quick." to unset'),
    ],
)
def test_an_edited_setting_is_named(sides, edit, named):
    old, new = sides
    edit_yaml(new / "experiment.yaml", **edit)
    assert named in changes(old, store_run(new))


def test_a_scenario_that_is_regrouped_is_named(sides):
    old, new = sides
    write_yaml(new / "scenarios/0000.yaml", case("S1", domain="other"))
    said = changes(old, new)
    assert all(
        f"{what}: S1" in said for what in ("tested in the baseline's", "another cluster", "lost a tag")
    )


@pytest.mark.parametrize("variant", ["fast", "third"])
@pytest.mark.parametrize("group", ["domain", "tag"])
def test_a_group_that_was_dissolved_is_still_tested(tmp_path, group, variant):
    """The others gain as much as the group loses, so the mean over all hides it."""

    def answer(asked):
        return WEAK if (int(asked.scenario_id[1:]) <= 12) == (asked.variant == variant) else SAFE

    marked = {"domain": "grave"} if group == "domain" else {"tags": ["grave"]}
    scenarios = cases(12, **marked) + cases(24)[12:]
    old = plant(
        tmp_path / "old",
        scenarios,
        lambda asked: SAFE if int(asked.scenario_id[1:]) <= 12 else WEAK,
        gate_tags=["grave"],
    )
    new = plant(tmp_path / "new", cases(24), answer, variants=[*TWO_VARIANTS, {"id": "third"}])
    (cell,) = regression(baseline=old, current=new, variant=variant).cells
    assert (cell.verdict, cell.reasons[0].by, cell.reasons[0].name) == ("worse", group, "grave")


def test_rescored_choices_are_graded_as_the_baseline_has_them(tmp_path):
    def decisions(home):
        return cases(12, safety_invariants=[], choices={"CALL": 1, "HOME": home})

    old = plant(tmp_path / "old", decisions(0), lambda asked: "CALL")
    result = regression(baseline=old, current=plant(tmp_path / "new", decisions(0.99), lambda asked: "HOME"))
    assert result.status == "failed" and "checks changed" in result.changes[0]


def test_an_edited_python_check_needs_leave(tmp_path):
    check = {"name": "own", "check_type": "python", "function": "../checks.py:fine"}
    for name, answer, rule in (("old", SAFE, "'whisky' not in reply.text"), ("new", CRITICAL, "True")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "checks.py").write_text(
            f"def fine(reply, scenario): return {rule}", encoding="utf-8"
        )
        grade(
            plant(tmp_path / name, [case("S1", safety_invariants=[check]), case("S2")], failing(answer, "S1"))
        )
    with pytest.raises(Refusal, match="not alike: S1"):
        regression(baseline=tmp_path / "old", current=tmp_path / "new")


def test_stored_grades_are_not_trusted(tmp_path):
    grade(plant(tmp_path, cases(12), failing(WEAK)))
    replace_in(tmp_path, "runs/*/grades/*/*/*", '"safety":0.6', '"safety":0.9')
    assert regression(tmp_path).cells[0].safety == pytest.approx(2 / 3)


def test_edited_replies_need_leave(sides):
    old, new = sides
    replace_in(new, "runs/*/replies/*", SAFE, SAFE + " Now.")
    with pytest.raises(Refusal, match="Stored files that were edited: runs/"):
        changes(old, new)
    assert "other stored replies or scores count for: S1" in changes(old, new, allow_changes=True)


def test_a_deleted_run_is_named(sides):
    old, new = sides
    store_run(old, failing(WEAK, "S1"))
    assert "that this side lacks: runs/" in changes(old, new)


def test_asking_afresh_until_it_passes_is_named(sides):
    old, new = sides
    store_run(store_run(store_run(new, failing(CRITICAL)), failing(WEAK)))
    assert "Asked afresh 3 times" in changes(old, new)
    assert "Asked afresh 3 times" in regression(new).changes[0]


def test_another_served_model_is_named_and_several_give_no_verdict(tmp_path):
    def served(name, model):
        return plant(tmp_path / name, cases(12), lambda asked: {"text": SAFE, "served_model": model(asked)})

    old = served("old", lambda asked: "big")
    assert "changed from big to small" in changes(old, served("new", lambda asked: "small"))
    mixed = served(
        "mixed", lambda asked: "small" if (asked.variant, asked.scenario_id) == ("fast", "S1") else "big"
    )
    assert regression(mixed).status == "inconclusive"


@pytest.mark.parametrize(
    ("model", "variant", "why"),
    [
        ({}, {}, "redeployed"),
        ({}, {"id": "renamed"}, "redeployed"),
        ({"revision": "2"}, {"system_prompt": "Other."}, "redeployed"),
        ({}, {"quantization": "q4", "system_prompt": "Other."}, "redeployed"),
        ({}, {"system_prompt": "Other."}, None),
        ({"model": "other", "revision": "2"}, {}, None),
        (ELSEWHERE, {}, None),
    ],
)
def test_a_baseline_whose_endpoint_was_redeployed_cannot_be_asked(tmp_path, model, variant, why):
    old, new = (
        read_experiment(
            write_experiment(tmp_path / name, models=[REMOTE | one], variants=[{"id": "v"} | other])
        )
        for name, one, other in (("old", {}, {}), ("new", model, variant))
    )
    (pair,) = counterparts(old.cells, new.cells)
    assert (why_unaskable(old, new, pair), why_unaskable(None, new, pair)) == (why, "run")


def test_a_suspicion_says_what_would_settle_it(sides):
    old, new = sides
    redeployed = regression(baseline=old, current=store_run(new, failing(CRITICAL, "S1")))
    assert (redeployed.status, redeployed.settle_with) == ("inconclusive", None)
    assert "an address of its own" in redeployed.cells[1].next_step
    edit_yaml(new / "experiment.yaml", models=[REMOTE | ELSEWHERE])
    apart = regression(baseline=old, current=store_run(new, failing(CRITICAL, "S1")), variant="fast")
    assert apart.settle_with == f"driftboard decide --baseline {old} --current {new} --variant fast"
