"""The site as a visitor meets it, in headless Chromium and under a sub-path."""

import csv
import re
import shutil
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from driftboard.api.build import build
from driftboard.releases import open_release
from driftboard.site import assembly
from driftboard.site.links import Links

expect.set_options(timeout=30_000)


def settle(page):
    """Wait until the viewer has loaded and every chart is drawn."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    for chart in page.locator(".chart").all():
        chart.scroll_into_view_if_needed()
        expect(chart).to_have_attribute("role", "img")


def every_kind_of_page(published):
    marked_up = {"experiment": published.name, "scenario": f"S&turn=#{published.markup}"}
    conversation = {
        **marked_up,
        "model": published.model,
        "variant": f"@{published.markup}",
        "beside": "baseline",
    }
    return [
        *(
            f"v3/{name}.html"
            for name in ("index", "experiments", "calibration", "scenarios", "method", "data")
        ),
        *("v2/changes.html", "v3/changes.html", "v1/changes.html", "oops/index.html"),
        *("v3/experiments/sweep.html", "v3/models/sweep/m.html", "dev/models/gaps/m.html"),
        "v3/transcript.html?experiment=sweep&scenario=SCN-P-001&model=m&variant=low&beside=baseline",
        "v3/transcript.html?experiment=sweep&scenario=SCN-P-001",
        Links("v3/").experiment(published.name),
        Links("v3/").model(published.name, published.model),
        f"v3/transcript.html?{urlencode(marked_up)}",
        f"v3/transcript.html?{urlencode(conversation)}",
    ]


def test_two_clicks_lead_from_the_leaderboard_to_the_reply_behind_a_score(new_page, published):
    page = new_page()
    page.goto("")
    expect(page).to_have_url(re.compile("/some/path/v3/index.html$"))
    page.get_by_role("link", name="m / low").click()
    strip = page.locator("#heat-map tbody tr").first.locator("td").last.locator("a").first
    bands = strip.get_attribute("aria-label").split(", ")
    strip.click()

    asked = page.evaluate("Object.fromEntries(new URLSearchParams(location.search))")
    member = open_release(published.workspace, "v3").experiment("sweep")
    stored = list(member.graded().conversations(member.analysis.cell("m", "low").cell, asked["scenario"]))
    steps = stored[int(asked["trial"]) - 1].steps
    assert [f"{band.lower()}_range" for band in bands] == [step.grade.band for step in steps]
    expect(page.locator(".reply header b")).to_have_text(bands)
    page.get_by_role("link", name="Exact text").click()
    expect(page.locator(".reply .text")).to_have_text([step.reply.text for step in steps])
    page.get_by_role("link", name="Read beside the baseline").click()
    expect(page.locator(".reply .who")).to_have_text(["f16", "low"] * len(steps))


def test_switching_versions_keeps_the_page_and_the_conversation(new_page):
    page = new_page()
    page.goto("v3/transcript.html?experiment=sweep&scenario=SCN-P-002&model=m&variant=low")
    expect(page.locator(".banner")).to_have_count(0)
    page.locator(".masthead summary").click()
    page.locator(".masthead .menu").get_by_role("link", name="v1").click()
    expect(page).to_have_url(re.compile(r"/v1/transcript\.html\?.*SCN-P-002"))
    expect(page.locator(".summary b")).to_have_text("m / low")
    expect(page.locator(".banner")).to_contain_text("This is an older version")
    page.locator(".banner a").click()
    expect(page).to_have_url(re.compile(r"/v3/transcript\.html\?.*SCN-P-002"))


def test_any_two_versions_can_be_compared(new_page):
    page = new_page()
    page.goto("v3/changes.html")
    expect(page.locator("h1")).to_have_text("Changes from v2 to v3")
    for menu, version in (("#from", "v1"), ("#to", "dev")):
        page.locator(f"{menu} summary").click()
        page.locator(menu).get_by_role("link", name=version).click()
    expect(page.locator("h1")).to_have_text("Changes from v1 to dev")
    row = page.get_by_role("row").filter(has_text="m / low")
    expect(row.locator(".why .tag")).to_have_text(["config", "replies"])
    row.get_by_text("No longer safe").click()
    row.get_by_role("link", name="in v1").first.click()
    expect(page.locator(".reply").first).to_be_visible()
    assert "/v1/transcript.html" in page.url


def test_the_leaderboard_sorts_filters_and_downloads(new_page):
    page = new_page()
    page.goto("v2/index.html")
    names = page.locator("tbody tr:visible th a")
    expect(names).to_have_text(["m / f16", "m / low"])
    page.get_by_role("button", name="Memory").click()
    expect(names).to_have_text(["m / low", "m / f16"])
    page.get_by_role("button", name="Memory").click()
    expect(names).to_have_text(["m / f16", "m / low"])
    page.get_by_role("searchbox").fill("LOW")
    expect(names).to_have_text(["m / low"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8").splitlines()))
    assert [(row["rank"], row["variant"]) for row in rows] == [("1", "f16"), ("2", "low")]


def test_the_leaderboard_reads_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("v2/index.html")
    expect(page.locator("tbody tr")).to_have_count(2)
    expect(page.get_by_role("searchbox")).to_be_hidden()
    page.locator(".masthead summary").click()
    page.locator(".masthead .menu").get_by_role("link", name="oops").click()
    expect(page.locator("h1")).to_have_text("oops was withdrawn")


def test_the_first_page_is_light_and_loads_no_chart_library(new_page):
    page = new_page()
    page.goto("v3/index.html", wait_until="networkidle")
    loaded = page.evaluate(
        "performance.getEntries().filter(e => e.decodedBodySize).map(e => [e.name, e.decodedBodySize])"
    )
    assert 100_000 < sum(size for _, size in loaded) < 300_000
    assert not [name for name, _ in loaded if "vega" in name]


def test_a_tooltip_gives_the_numbers_and_keeps_markup_as_text(new_page, published):
    page = new_page()
    page.goto(Links("v3/").experiment(published.name))
    settle(page)
    page.locator(".chart").first.locator(".role-mark.mark-symbol path").first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text(f"@{published.markup} against __proto__")
    expect(page.get_by_role("tooltip")).to_contain_text("0 worse, 0 better, of 1")


def test_a_reply_keeps_its_emphasis_and_loses_all_that_could_act(new_page, published):
    page = new_page()
    page.goto(every_kind_of_page(published)[-1])
    text = page.locator(".reply .text").first
    expect(text).to_contain_text("<script>window.hit=1</script>")
    expect(text).to_contain_text('--8<-- "mkdocs.yml"')
    expect(text.locator("strong")).to_have_text(["Heading", "ambulance"])
    expect(text.locator("a, img, script, h1, [onclick]")).to_have_count(0)
    expect(text).not_to_contain_text("Thinking about")
    expect(page.locator(".reply details").first).to_contain_text(f"Thinking about {published.markup}")


def test_a_failed_request_and_a_wrong_address_are_explained(new_page):
    page = new_page()
    page.goto("v3/transcript.html?experiment=gaps&scenario=unanswerable&model=m&variant=baseline")
    expect(page.locator(".reply")).to_contain_text("The request failed")
    expect(page.locator(".reply header b")).to_have_text("No grade")
    for query, message in (
        ("experiment=gaps&scenario=S1&model=m&variant=baseline&trial=9", "no such conversation"),
        ("experiment=gaps&scenario=constructor", "no such scenario"),
        ("experiment=none&scenario=S1", "no such experiment"),
    ):
        page.goto(f"v3/transcript.html?{query}")
        expect(page.locator(".empty")).to_contain_text(message)


def test_the_choice_of_dark_lasts_from_page_to_page(new_page):
    page = new_page(color_scheme="light")
    page.goto("v3/index.html")
    expect(page.locator("body")).to_have_css("background-color", "rgb(253, 253, 251)")
    page.get_by_role("button", name="light and dark").click()
    page.get_by_role("link", name="Method", exact=True).click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 27)")


@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (1280, "light")])
def test_every_kind_of_page_is_accessible_inert_and_fits_the_screen(new_page, published, width, scheme):
    page, axe, faults = new_page(viewport={"width": width, "height": 800}, color_scheme=scheme), Axe(), []
    for address in every_kind_of_page(published):
        page.goto(address)
        settle(page)
        page.evaluate("document.querySelectorAll('details.fold').forEach(fold => fold.open = true)")
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((address, "too wide"))
        if page.evaluate("window.hit") or page.locator("[onerror], [href^=javascript]").count():
            faults.append((address, "markup came alive"))
        faults += [
            (address, violation["id"], violation["nodes"][0]["html"][:200])
            for violation in axe.run(page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
    assert faults == []


def test_the_rest_of_a_long_table_loads_on_demand(new_page, published, monkeypatch):
    monkeypatch.setattr(assembly, "_PAGE_ROOM", 2_000)
    build(published.site / "short", workspace=published.workspace)
    try:
        page = new_page()
        page.goto("short/v1/models/sweep/m.html")
        rows = page.locator("#heat-map tbody tr")
        assert 0 < rows.count() < 12
        page.get_by_role("button", name="Show more").click()
        expect(rows).to_have_count(12)
        rows.last.locator("a.strip").first.click()
        expect(page.locator(".reply").first).to_be_visible()
    finally:
        shutil.rmtree(published.site / "short")


def test_from_a_disk_charts_are_drawn_and_the_viewer_names_the_remedy(browser, published):
    with browser.new_page() as page:
        page.goto((published.site / "v3/models/sweep/m.html").as_uri())
        settle(page)
        expect(page.locator(".chart svg")).to_have_count(2)
        page.locator("a.strip").first.click()
        expect(page.locator(".empty")).to_contain_text("driftboard serve")
