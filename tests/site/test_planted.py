"""What pages say of results that the shared site lacks: labels, pushes, caveats and gaps."""

import csv
import re
from pathlib import Path

from driftboard.api.build import build
from driftboard.api.calibrate import calibrate, draw_sheet, read_labels
from driftboard.api.release import release
from driftboard.releases import Pushed
from driftboard.releases.store import record_push
from driftboard.reports.analysis import report_blocks
from driftboard.reports.document import Table
from driftboard.reports.numbers import percent
from support.planted import CRITICAL, SAFE, TOO_LONG, analyzed, cases, failing, store_run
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
