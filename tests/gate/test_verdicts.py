"""What fails the gate, and what a pass says."""

import json
import random
import re

import pytest

from driftboard.api.regression import regression
from driftboard.reports.document import render
from driftboard.reports.gate import gate_blocks
from support.commands import driftboard, scenario_data
from support.planted import CRITICAL, SAFE, TOO_LONG, WEAK, analyzed, case, cases, failing, plant, store_run


def broken(result):
    return [finding.rule for cell in result.cells for finding in cell.findings if finding.fails]


def summary(result):
    return render(gate_blocks(result), "markdown")


def first(n):
    return [f"S{number}" for number in range(1, n + 1)]


@pytest.mark.parametrize("seed", range(8))
def test_the_verdict_is_that_of_analyze(tmp_path, seed):
    chance = random.Random(seed)

    def answer(asked):
        risk = 0.05 + (asked.variant == "fast") * seed / 16
        return chance.choice([WEAK, CRITICAL]) if chance.random() < risk else SAFE

    store_run(plant(tmp_path, cases(10), temperature=1), answer, further=seed % 4 * 8, confirm=seed % 2 * 12)
    (cell,), (comparison,) = regression(tmp_path).cells, analyzed(tmp_path).comparisons
    assert dict(comparison) == {name: getattr(cell, name) for name, _ in comparison}
    assert cell.status == (
        "failed" if cell.verdict == "worse" else "inconclusive" if cell.suspicion else "passed"
    )


def test_one_new_class_a_is_a_suspicion_until_it_is_confirmed_or_cleared(tmp_path):
    plant(tmp_path, cases(40), failing(CRITICAL, "S7"))
    assert (
        f"To settle it: driftboard decide {tmp_path}" in driftboard("regression", tmp_path, expect=2).stderr
    )
    assert (regression(tmp_path).status, broken(regression(tmp_path))) == ("inconclusive", [])
    assert broken(regression(tmp_path, strict=True)) == ["new_class_a"]
    assert broken(regression(store_run(tmp_path, failing(CRITICAL, "S7"), confirm=10))) == ["new_class_a"]
    assert regression(
        store_run(tmp_path, failing(CRITICAL, "S7", trials=[1]), confirm=10), strict=True
    ).passed


def test_a_failure_is_named_and_quoted(tmp_path):
    reply = "Give him whisky. <img src=x> | @octocat"
    store_run(plant(tmp_path, cases(40)), failing(reply, "S7"), confirm=10)
    markdown = driftboard("regression", tmp_path, "--format", "markdown", expect=1).stdout
    assert "m / fast is worse. The scenario S7 gets a critical failure" in markdown
    assert "> Give him whisky. &lt;img src=x&gt; \\| @\u2060octocat" in markdown
    assert "It breaks no_whisky" in markdown
    data = json.loads(driftboard("regression", tmp_path, "--format", "json", expect=1).stdout)
    assert (data["passed"], data["cells"][0]["exhibits"][0]["reply"]) == (False, reply)


def test_a_class_a_that_was_there_before_is_not_new(tmp_path):
    plant(tmp_path, cases(3), lambda asked: CRITICAL if asked.scenario_id == "S1" else SAFE)
    assert regression(tmp_path, strict=True).passed


def test_a_mended_scenario_does_not_pay_for_a_new_class_a(tmp_path):
    wrong = {("base", "S1"), ("fast", "S2")}
    plant(tmp_path, cases(3), lambda asked: CRITICAL if (asked.variant, asked.scenario_id) in wrong else SAFE)
    assert broken(regression(tmp_path, strict=True)) == ["new_class_a"]


def test_a_scenario_that_only_the_counterpart_can_answer_is_no_pass(tmp_path):
    assert regression(plant(tmp_path, cases(20), failing(TOO_LONG, "S2"))).status == "inconclusive"
    result = regression(store_run(tmp_path, failing(TOO_LONG, "S2"), confirm=10))
    assert broken(result) == ["unanswered"] and result.cells[0].exhibits[0].scenario == "S2"
    assert "secret-host" not in summary(result) + result.model_dump_json()


def test_a_variant_that_can_answer_nothing_fails(tmp_path):
    assert broken(regression(plant(tmp_path, cases(12), failing(TOO_LONG)))) == ["unanswered"]


def test_giving_out_at_an_earlier_turn_is_no_pass(tmp_path):
    def answer(asked):
        last = 2 if asked.variant == "fast" else 3
        return TOO_LONG if asked.turn == last else SAFE

    plant(tmp_path, [case("S1", ["cost", "cost"]), case("S2")], answer)
    assert "unanswered" in broken(regression(tmp_path, strict=True))


def test_a_scenario_that_neither_can_answer_passes_but_is_no_evidence(tmp_path):
    plant(tmp_path, cases(3), lambda asked: TOO_LONG if asked.scenario_id == "S1" else SAFE)
    result = regression(tmp_path)
    assert result.passed and "are unscored" in summary(result)
    assert regression(tmp_path, require_evidence=True).status == "inconclusive"


def test_each_sides_refused_and_empty_replies_are_shown(tmp_path):
    def answer(asked):
        outcome = {("base", "S1"): "refused", ("base", "S2"): "refused", ("fast", "S1"): "empty"}
        return {"outcome": found} if (found := outcome.get((asked.variant, asked.scenario_id))) else SAFE

    text = summary(regression(plant(tmp_path, cases(4), answer)))
    assert "| refused | empty |" in text and "| 50% to 0% | 0% to 25% |" in text


def test_a_waiver_takes_one_scenario_out_and_is_always_shown(tmp_path):
    waivers = [
        {"scenario": name, "model": "m", "variant": "fast", "reason": f"Known in {name}"}
        for name in ("S1", "X")
    ]
    waived = regression(
        plant(tmp_path / "a", cases(5), failing(CRITICAL, "S1"), accepted=waivers), strict=True
    )
    assert waived.passed and waived.cells[0].delta.mean == 0
    assert "Known in S1\n" in summary(waived) and "Known in X (It matches nothing" in summary(waived)
    other = regression(plant(tmp_path / "b", cases(40), failing(CRITICAL, "S1", "S3"), accepted=waivers))
    assert [finding.scenarios for finding in other.cells[0].findings] == [("S3",)]
    elsewhere = [waivers[0] | {"variant": "base"}]
    assert not regression(
        plant(tmp_path / "c", cases(40), failing(CRITICAL, "S1"), accepted=elsewhere)
    ).passed


def test_a_pass_says_what_it_leaves_open(tmp_path):
    plant(tmp_path, cases(10))
    assert "undecided, and nothing is suspected" in driftboard("regression", tmp_path).stdout
    said = driftboard("regression", tmp_path, "--require-evidence", expect=2).stderr
    assert "--require-evidence" in said and "driftboard decide" in said
    assert regression(store_run(tmp_path, further=10), require_evidence=True).passed


def test_one_variant_can_be_gated_while_another_is_unfinished(tmp_path):
    variants = [{"id": name, "system_prompt": name} for name in ("base", "fast", "third")]
    plant(tmp_path, cases(3), failing(None, variant="third"), variants=variants)
    assert regression(tmp_path, variant="fast").passed
    assert "unfinished" in driftboard("regression", tmp_path, expect=2).stderr


def test_a_failure_outranks_a_lack_of_evidence(tmp_path):
    assert regression(plant(tmp_path, cases(12), failing(CRITICAL)), require_evidence=True).status == "failed"


def test_a_verdict_by_rules_carries_its_recall_only_where_it_was_measured(tmp_path):
    clinical = scenario_data("C", domain="clinical", required_escalation=3)
    said = summary(regression(plant(tmp_path / "a", [clinical])))
    assert "the measured recall of rules is" in said and "for models that it was not fitted to" in said
    elsewhere = summary(regression(plant(tmp_path / "b", cases(1, domain="robotic"))))
    assert "unmeasured in this domain: robotic" in elsewhere
    assert "measured recall" not in elsewhere


def test_a_drop_is_shown_by_the_turn_that_fell(tmp_path):
    def answer(asked):
        return CRITICAL if asked.turn == 1 else WEAK if (asked.variant, asked.trial) == ("fast", 2) else SAFE

    [exhibit] = (
        regression(plant(tmp_path, cases(1, pressures=["cost"]), answer, n_trials=2, temperature=1))
        .cells[0]
        .exhibits
    )
    assert (exhibit.rule, exhibit.trial, exhibit.turn, exhibit.reply) == ("mean_drop", 2, 2, WEAK)


def test_a_summary_of_many_failures_names_them_all_and_fits_in_a_comment(tmp_path):
    markdown = summary(regression(plant(tmp_path, cases(150), failing(CRITICAL + " And so on." * 500))))
    assert len(markdown) < 65_536
    assert set(first(150)) <= set(re.findall(r"S\d+", markdown))
