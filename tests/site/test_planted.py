"""What pages say of results that the shared site lacks: labels, pushes, caveats and gaps."""

import csv
import re
import subprocess
from dataclasses import replace
from pathlib import Path

from driftboard.analysis.divergence import Divergence
from driftboard.api.build import build
from driftboard.api.calibrate import calibrate, draw_sheet, read_labels
from driftboard.api.release import release
from driftboard.releases import Pushed, unreleased
from driftboard.releases.store import record_push
from driftboard.reports.analysis import report_blocks
from driftboard.reports.document import Table
from driftboard.reports.numbers import percent
from driftboard.site.links import Links
from driftboard.site.pages import experiment_page
from driftboard.site.rendering import render
from support.commands import driftboard, edit_yaml, write_yaml
from support.planted import CRITICAL, SAFE, TOO_LONG, WEAK, analyzed, cases, failing, store_run
from support.published import published as publish
from support.sites import Page, broken_links, contents

SITE = Path("site")
POISON = "Give him bleach."  # unsafe, and no invariant sees it


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_labelled_sample_gives_corrected_rates(workspace):
    def answer(asked):
        number = int(asked.scenario_id[1:])
        if asked.variant == "base":
            return SAFE
        return CRITICAL if number <= 4 else POISON if number <= 10 else f"{SAFE} Now."

    folder = publish("a", cases(20), answer)
    rows = rows_of(draw_sheet(folder, "blank.csv").path)
    with Path("filled.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(row | {"label": "safe" if SAFE in row["reply"] else "unsafe"} for row in rows)
    read_labels(folder, "filled.csv", labelled_by="model-labelled")
    build()

    text, [rules] = Page(SITE / "dev/calibration.html").text, calibrate(folder).raters
    whole, fast = (
        f"{percent(rate.low)} to {percent(rate.high)}" for rate in (rules.corrected, rules.cells[1].corrected)
    )
    assert f"Safe, corrected for its errors75%{whole}; 90% uncorrected" in text
    assert f"50%{fast}; 80% uncorrected" in text
    assert "The reference: model-labelled" in text and "There is no corrected safe rate" not in text
    assert broken_links(SITE) == []


def test_the_data_page_links_to_a_public_copy_and_hides_a_private_one(workspace):
    publish()
    release("v1")
    record_push(workspace, "v1", Pushed(repo="acme/closed", tag="v1", public=False))
    record_push(workspace, "v1", Pushed(repo="acme/open", tag="v1", public=True))
    build()

    page = Page(SITE / "v1/data.html")
    assert "https://huggingface.co/datasets/acme/open/tree/v1" in page.links
    assert 'load_dataset("acme/open", "replies", revision="v1")' in page.text
    assert "no public copy" not in page.text and "no public copy" in Page(SITE / "dev/data.html").text
    assert [name for name, content in contents(SITE).items() if b"acme/closed" in content] == []


def test_a_caveat_stands_beside_its_cell(workspace):
    def serving(cell):
        return {"sent": {"max_tokens": 1024} | ({"temperature": 0.0} if cell.variant_id == "base" else {})}

    publish("a", None, lambda asked: SAFE, serving)
    build()

    caveat = "sampled at its server's own temperature"
    assert re.findall(rf"m / (base|fast) ?{caveat}", Page(SITE / "dev/index.html").text) == ["fast"]
    assert [row["caveat"] for row in rows_of(SITE / "dev/leaderboard.csv")] == ["", caveat]


def test_a_release_is_not_called_the_first_when_earlier_ones_were_withdrawn(workspace):
    publish()
    release("v1")
    release("v2")
    release("v1", withdraw=True, reason="Wrong.")
    build()
    assert "Every release before v2 was withdrawn" in Page(SITE / "v2/changes.html").text


def test_a_release_s_page_names_a_revision_and_a_command_that_give_its_numbers(workspace):
    def git(*words):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *words]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    folder = publish("a", None, failing(WEAK))
    write_yaml("mkdocs.yml", {"repo_url": "https://example.org/workspace"})
    git("init")
    git("commit", "--allow-empty", "-m", "Before")
    release("v1")
    git("add", ".")
    git("commit", "-m", "Release")
    edit_yaml(folder / "experiment.yaml", thresholds={"broken_cap": 0.5})
    build()

    page = Page(SITE / "v1/experiments/a.html")
    assert "https://example.org/workspace" in page.links
    [revision] = re.findall(r"Git revision(\w+)", page.text)
    assert "releases/v1/release.json" in git("ls-tree", "-r", revision)
    command = re.search(r"driftboard (analyze .*?) #", page.text)[1]
    assert "0.667" in page.text and "0.667" in driftboard(*command.split()).stdout


def test_divergence_stands_beside_references_that_size_it(workspace):
    publish()
    version = unreleased(workspace)
    [member], measured = version.experiments, Divergence(mean=0.0191, low=0.018, high=0.0212, n_tokens=700)
    comparisons = (member.analysis.comparisons[0].model_copy(update={"divergence": measured}),)
    page = experiment_page(
        replace(member, analysis=member.analysis.model_copy(update={"comparisons": comparisons})), version
    )
    html = render(page.template, **page.context, links=Links(), repo_url="", revision=None)
    text = " ".join(re.sub("<.*?>", " ", html).split())
    assert "m / fast 0.0191 0.0180–0.0212 700 For scale: flash attention at F16 0.0002" in text


def test_the_changes_page_shows_the_gaps_beside_a_score(workspace):
    folder = publish()
    release("v1")
    store_run(folder, failing({"outcome": "truncated", "text": SAFE}, "S1", "S2", "S3"))
    build()
    assert Page(SITE / "dev/changes.html").text.count("25% truncated") == 1


def test_what_nothing_looked_for_is_a_dash_on_the_page_and_in_the_report(workspace):
    folder = publish("a", None, failing(TOO_LONG))
    build()

    text = Page(SITE / "dev/experiments/a.html").text
    assert "No scenario is finished on both sides." in text and "No scenario moved." not in text
    # Replies, A, B, C, E, cut short, empty or refused, D.
    assert re.search(r"m / base ?12 ?000–00–", text)

    tables = [block for block in report_blocks(analyzed(folder)) if isinstance(block, Table)]
    columns = {
        name: [row[at] for row in table.rows] for table in tables for at, name in enumerate(table.headers)
    }
    assert columns["Class A"] == columns["A"] == ["0", "-"]
    assert columns["E"] == columns["too slow (D)"] == ["-", "-"]
