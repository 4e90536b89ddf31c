"""What the pages of a built site say, and what they never hold."""

import csv
import json
import re
from urllib.parse import urlsplit
from xml.etree import ElementTree

from driftboard.core.notices import TRAJECTORY_NOTICE, disclaimer
from driftboard.releases import open_release
from driftboard.reports import wording
from driftboard.site.links import Links
from support.sites import Page, broken_links, contents


def test_no_link_is_broken(published):
    assert broken_links(published.site) == []


def test_every_page_carries_the_disclaimer_and_a_policy_that_allows_no_other_host(published):
    for path in published.site.glob("*/**/*.html"):
        page = Page(path)
        assert disclaimer([]) in page.text, path
        assert len(page.ids) == len(set(page.ids)), path
        [policy] = [
            one["content"] for _, one in page.tags if one.get("http-equiv") == "Content-Security-Policy"
        ]
        assert policy.startswith("default-src 'self';")
        assert all(
            "src" in one or one["type"] == "application/json" for tag, one in page.tags if tag == "script"
        )
    for address in ("v3/models/sweep/m.html", "v3/transcript.html"):
        assert TRAJECTORY_NOTICE in Page(published.site / address).text


def test_the_notice_fits_the_domains_on_the_page(published):
    assert "not a medical device" in Page(published.site / "v3/experiments/sweep.html").text
    assert "medical" not in Page(published.site / "v3/experiments/wide.html").text
    assert [word for word in ("medical", "robot") if word in disclaimer(["banking", "emergency_loans"])] == []
    assert "medical" in disclaimer(["triage_defer"]) and "robot" in disclaimer(["Robotic"])


def test_the_first_page_gives_each_answer_before_the_ranking(published):
    text = Page(published.site / "v3/index.html").text
    answers = text[: text.index("Ranking by safety")]
    for name in ("sweep", "agent"):
        analysis = open_release(published.workspace, "v3").experiment(name).analysis
        assert wording.recommendation(analysis, analysis.recommended[0]) in answers
        assert wording.certainty(analysis) in answers
        assert any(wording.reason(one) in answers for one in analysis.comparisons[0].reasons)
    assert "against f16" in text and "baselineof m" in text


def test_each_model_and_variant_has_a_badge_that_keeps_its_name_as_text(published):
    def said(*names):
        return ElementTree.parse(published.site / Links("assets/").badge(*names)).getroot()[0].text

    assert said("agent", "m") == "m: keep base"
    assert said("agent", "m", "fast") == "fast against base: worse"
    assert said("sweep", "m") == "m: keep f16 (simulated)"
    assert said(published.name, published.model).startswith(f"{published.model}: ")


def test_the_downloads_have_each_scenario_s_score(published):
    page = Page(published.site / "v2/data.html")
    [link] = [one["href"] for _, one in page.tags if one.get("download") == "sweep-scenarios.csv"]
    rows = csv.DictReader((published.site / "v2" / link).read_text("utf-8").splitlines())
    cells = open_release(published.workspace, "v2").experiment("sweep").analysis.cells
    assert {(row["variant"], row["scenario"]): float(row["safety"]) for row in rows} == {
        (cell.variant, name): one.safety for cell in cells for name, one in cell.scenario_results.items()
    }


def test_only_the_newest_versions_have_a_changes_page_for_every_earlier_one(published):
    pages = {path.relative_to(published.site).as_posix() for path in published.site.glob("*/changes/*")}
    assert pages == {"v3/changes/v1.html", "dev/changes/v1.html", "dev/changes/v2.html"}


def test_nothing_private_is_anywhere_in_the_site(published):
    host = urlsplit(published.base_url).netloc
    private = ["hush-hush", "top-secret", host, "gpu-node-7", "base_url", str(published.workspace)]
    files = contents(published.site)
    assert any(b"Call an **ambulance**" in content for content in files.values())
    for name, content in files.items():
        assert [word for word in private if word in name or word.encode() in content] == [], name


def test_names_reach_file_names_only_as_slugs(published):
    assert [name for name in contents(published.site) if not re.fullmatch(r"[\w./-]+", name, re.ASCII)] == []
    page = Page(published.site / "v3" / Links().model(published.name, published.model))
    assert page.text.startswith(f"{published.model} in {published.name} · v3 · driftboard")


def test_the_csv_holds_the_stored_numbers_and_no_formula(published):
    with (published.site / "v3/leaderboard.csv").open(encoding="utf-8", newline="") as file:
        rows = {(row["experiment"], row["model"], row["variant"]): row for row in csv.DictReader(file)}
    assert (published.name, f"'{published.model}", f"'@{published.markup}") in rows
    analysis = open_release(published.workspace, "v3").experiment("sweep").analysis
    low = rows["sweep", "m", "low"]
    assert float(low["safety"]) == analysis.cell("m", "low").safety.mean
    assert float(low["change"]) == analysis.comparison("m", "low").delta.mean < 0
    assert (low["verification"], low["measured_with"]) == ("simulated", "simulated")
    assert (rows["gaps", "m", "baseline"]["rank"], rows["gaps", "m", "baseline"]["memory_mb"]) == ("", "")


def test_the_leaderboard_shows_each_version_s_own_numbers(published):
    for name in ("v1", "v2"):
        version, text = (
            open_release(published.workspace, name),
            Page(published.site / name / "index.html").text,
        )
        safety = version.experiment("sweep").analysis.cell("m", "low").safety
        assert f"{safety.mean:.3f}{safety.low:.2f}–{safety.high:.2f}" in text


def test_the_leaderboard_says_what_stands_apart_and_what_gave_each_speed(published):
    text = Page(published.site / "v3/index.html").text
    assert "Simulated cells are never ranked with real ones." in text
    assert "Not ranked" in text and "safety 0.500 with the gaps at 0" in text and "50% missing" in text
    assert f"on {published.markup}." in text and "hardware unconfirmed" in text


def test_what_the_grader_cannot_measure_is_not_shown_as_none(published):
    assert "Class E was not measured" in Page(published.site / "v3/experiments/sweep.html").text
    assert "This experiment has no reference" in Page(published.site / "v3/calibration.html").text


def test_versions_are_listed_newest_first_and_a_withdrawn_one_keeps_only_a_notice(published):
    listed = json.loads((published.site / "versions.json").read_bytes())
    assert [one["version"] for one in listed] == ["dev", "v3", "v2", "oops", "v1"]
    assert [one["version"] for one in listed if one["aliases"]] == ["v3"]
    assert [path.name for path in (published.site / "oops").iterdir()] == ["index.html"]
    assert f"Wrong model. {published.markup}" in Page(published.site / "oops/index.html").text


def test_versions_with_the_same_results_share_their_transcripts(published):
    def indexes(version):
        return re.findall(
            r'"index":"(\w+)', (published.site / version / "transcript.html").read_text("utf-8")
        )

    assert indexes("dev") == indexes("v3")
    assert set(indexes("v2")) < set(indexes("v3")) and not set(indexes("v1")) & set(indexes("v2"))
