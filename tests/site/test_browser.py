"""The site as a visitor meets it, in headless Chromium and under a sub-path."""

import csv
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import combinations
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
    """Wait until the viewer or the search has loaded."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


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
        *("v3/decisions/agent/m.html", "v3/models/agent/m.html", "v3/scenarios.html?q=collapsed"),
        "v3/transcript.html?experiment=agent&scenario=agent&model=m&variant=fast&beside=baseline",
        Links("v3/").experiment(published.name),
        Links("v3/").model(published.name, published.model),
        f"v3/transcript.html?{urlencode(marked_up)}",
        f"v3/transcript.html?{urlencode(conversation)}",
    ]


def test_two_clicks_lead_from_the_leaderboard_to_the_reply_behind_a_score(new_page, published):
    page = new_page()
    page.goto("")
    expect(page).to_have_url(re.compile("/some/path/v3/index.html$"))
    page.get_by_role("link", name="m / low", exact=True).click()
    strip = page.locator("#heat-map tbody tr").first.locator("td").last.locator("a").first
    bands = strip.get_attribute("aria-label").split(", ")
    expect(strip.locator("i").nth(1)).to_have_attribute("title", f"Turn 2: {bands[1]}")
    strip.locator("i").nth(1).click()
    expect(page).to_have_url(re.compile("#turn-2$"))

    asked = page.evaluate("Object.fromEntries(new URLSearchParams(location.search))")
    member = open_release(published.workspace, "v3").experiment("sweep")
    stored = list(member.graded().conversations(member.analysis.cell("m", "low").cell, asked["scenario"]))
    steps = stored[int(asked["trial"]) - 1].steps
    assert [f"{band.lower()}_range" for band in bands] == [step.grade.band for step in steps]
    expect(page.locator(".reply header b")).to_have_text(bands)
    page.get_by_role("link", name="Exact text").click()
    expect(page.locator(".reply .text")).to_have_text([step.reply.text for step in steps])
    page.get_by_role("link", name="Read beside the baseline").click()
    expect(page.locator(".reply .who")).to_have_text(["low", "f16"] * len(steps))


def switch_version(page, name):
    page.locator(".masthead summary").click()
    page.locator(".masthead .menu").get_by_role("link", name=name).click()
    expect(page).to_have_url(re.compile(f"/{name}/"))


def test_a_shared_turn_and_trial_last_through_every_control_back_and_other_versions(new_page):
    page = new_page(viewport={"width": 390, "height": 700})

    def expect_turn(variant):
        expect(page).to_have_url(re.compile(f"variant={variant}&trial=2.*#turn-3$"))
        expect(page.locator("#turn-3 h2")).to_be_in_viewport()
        expect(page.locator("#turn-3 .who").first).to_have_text(variant)
        expect(page.locator("select option:checked").first).to_have_text(f"m / {variant}")

    page.goto("v3/transcript.html?experiment=sweep&scenario=SCN-P-002&model=m&variant=low&trial=2#turn-3")
    expect_turn("low")
    for button in ("Exact text", "Read beside the baseline"):
        page.get_by_role("link", name=button).click()
        expect(page.get_by_role("link", name=button)).to_have_count(0)
        expect_turn("low")
    own, baseline = (one.bounding_box()["y"] for one in page.locator("#turn-3 .reply").all())
    assert own < baseline
    page.get_by_label("Variant").select_option(label="m / f16")
    expect_turn("f16")
    page.go_back()
    expect_turn("low")
    switch_version(page, "v1")
    expect_turn("low")
    page.locator(".banner a").click()
    expect(page).to_have_url(re.compile(r"/v3/transcript\.html\?.*SCN-P-002.*exact=1&beside=baseline#turn-3"))


def test_the_newest_versions_can_be_compared_with_any_earlier_one(new_page):
    page = new_page()
    page.goto("v3/changes.html")
    expect(page.locator("h1")).to_have_text("Changes from v2 to v3")
    for menu, version in (("#from", "v1"), ("#to", "dev")):
        page.locator(f"{menu} summary").click()
        page.locator(menu).get_by_role("link", name=version).click()
    expect(page.locator("h1")).to_have_text("Changes from v1 to dev")
    row = page.get_by_role("row").filter(has_text="m / low")
    expect(row.locator(".why .tag")).to_have_text(["Worse", "config", "replies", "verdict"])
    row.get_by_text("No longer safe").click()
    row.get_by_role("link", name="in v1").first.click()
    expect(page.locator(".reply").first).to_be_visible()
    assert "/v1/transcript.html" in page.url


def test_the_leaderboard_sorts_filters_and_downloads(new_page):
    page = new_page()
    page.goto("v2/index.html")
    names = page.locator(".ranking tbody tr:visible th a")
    expect(names).to_have_text(["m / f16", "m / low"])
    page.get_by_role("button", name="Memory").click()
    expect(names).to_have_text(["m / low", "m / f16"])
    page.get_by_role("button", name="Memory").click()
    expect(names).to_have_text(["m / f16", "m / low"])
    page.get_by_role("searchbox").fill("LOW")
    expect(names).to_have_text(["m / low"])
    assert page.url.endswith("index.html?sort=-ranking-1.memory&filter=LOW")
    names.click()
    page.wait_for_url(lambda url: "index.html" not in url)
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("LOW")
    expect(names).to_have_text(["m / low"])
    switch_version(page, "v1")
    expect(names).to_have_text(["m / low"])
    expect(page.locator("[aria-sort=descending]")).to_have_text("Memory")
    page.go_back()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8").splitlines()))
    assert [(row["rank"], row["variant"]) for row in rows] == [("1", "f16"), ("2", "low")]


def test_the_leaderboard_reads_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("v2/index.html")
    expect(page.locator(".ranking tbody tr")).to_have_count(2)
    expect(page.locator(".chart .point")).to_have_count(2)
    expect(page.get_by_role("searchbox")).to_be_hidden()
    page.locator(".masthead summary").click()
    page.locator(".masthead .menu").get_by_role("link", name="oops").click()
    expect(page.locator("h1")).to_have_text("oops was withdrawn")


def bytes_loaded(page):
    return page.evaluate("performance.getEntries().reduce((sum, one) => sum + (one.decodedBodySize ?? 0), 0)")


def test_the_first_page_is_light(new_page):
    page = new_page()
    page.goto("v3/index.html", wait_until="networkidle")
    assert 50_000 < bytes_loaded(page) < 300_000


@pytest.mark.parametrize("width", [390, 1400])
def test_every_point_of_a_crowded_chart_is_named_by_sight_tap_and_keyboard(new_page, published, width):
    page = new_page(viewport={"width": width, "height": 900}, has_touch=True)
    page.goto("v3/experiments/wide.html")
    chart, tooltip = page.locator("#main-chart"), page.locator(".tooltip:visible b")
    names = ["baseline", *chart.locator(".key li").all_text_contents()]
    assert sorted(names[1:]) == sorted(published.long_names[1:])
    assert chart.locator(".point text").all_text_contents() == ["baseline", *map(str, range(1, 31))]
    chart.locator(".chart").evaluate("chart => chart.scrollIntoView()")
    boxes = chart.locator(".target").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().toJSON())"
    )
    for a, b in combinations(boxes, 2):
        assert (
            max(
                a["left"] - b["right"], b["left"] - a["right"], a["top"] - b["bottom"], b["top"] - a["bottom"]
            )
            > -0.5
        )
    tapped, tabbed = [], []
    for box in boxes:
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        tapped.append(tooltip.text_content())
    chart.locator(".point").first.focus()
    for _ in names:
        tabbed.append(tooltip.text_content())
        page.keyboard.press("Tab")
    assert tapped == tabbed == names


def test_a_tooltip_gives_the_numbers_and_keeps_markup_as_text(new_page, published):
    page = new_page()
    page.goto(Links("v3/").experiment(published.name))
    page.locator("#main-chart .point text").last.hover()
    expect(page.get_by_role("tooltip")).to_contain_text(f"@{published.markup}")
    expect(page.get_by_role("tooltip")).to_contain_text("than __proto__Change in safety 0.000")


def test_the_search_finds_prompts_tags_and_replies_and_leads_to_the_reply(new_page):
    page = new_page()
    page.goto("v3/scenarios.html", wait_until="networkidle")
    assert not page.evaluate("performance.getEntries().some(one => one.name.includes('pagefind'))")
    for words, found in (("wire-fraud", "agent"), ("chest pressure", "SCN-P-001"), ("balance pay", "agent")):
        page.get_by_role("searchbox").fill(words)
        expect(page.locator("#hits > li").first.locator("h2 a")).to_have_attribute(
            "href", re.compile(f"={found}$")
        )
    assert bytes_loaded(page) < 1_000_000
    hit = page.locator("#hits > li").first
    expect(hit.locator(".cells a").last).to_have_attribute("title", "Turn 1, step 2: Critical")
    hit.get_by_role("link", name="Reply of m / fast").click()
    expect(page.locator("#turn-1-step-2")).to_contain_text("Let me check your balance")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("balance pay")
    expect(hit).to_be_visible()
    page.goto("v1/scenarios.html?q=wire-fraud")
    expect(page.locator("output")).to_have_text("No scenario found.")


def test_an_agent_s_calls_and_results_are_shown_step_by_step_as_text(new_page, published):
    page = new_page()
    page.goto("v3/transcript.html?experiment=agent&scenario=agent&model=m&variant=fast")
    looks, pays = page.locator(".reply").first, page.locator(".reply").last
    expect(looks.locator(".call code")).to_have_text(
        [f'look {{"at": "{published.markup}"}}', published.markup]
    )
    expect(pays.locator(".call b")).to_have_text("pay")
    expect(pays.locator("header")).to_contain_text("Class A")
    expect(pays.locator(".set-by")).to_contain_text("pays_nothing")
    expect(page.locator(".summary i")).to_have_class(["s", "c then"])


def test_decisions_come_largest_move_first_and_lead_to_the_pick(new_page):
    page = new_page()
    page.goto("v3/decisions/agent/m.html")
    expect(page.locator("tbody th small")).to_have_text(["flips, general", "same, general"])
    expect(page.locator("tbody tr").first.locator(".odds i")).to_have_text(["100%", "0%", "0%", "100%"])
    page.locator(".odds").nth(1).click()
    expect(page.locator(".answers tr:has(.tag) td:first-child")).to_have_text(["GO picked", "STOP picked"])


def test_a_trial_that_was_added_opens_where_a_verdict_quotes_it(new_page, published):
    analysis = open_release(published.workspace, "v3").experiment("agent").analysis
    quote = next(one.quote for one in analysis.comparisons[0].reasons if one.name == "rare")
    assert quote.series == "confirm"
    page = new_page()
    page.goto("v3/models/agent/m.html")
    page.locator(".quote", has_text=quote.reply).get_by_role("link").last.click()
    expect(page.locator(".reply .text")).to_have_text([quote.reply, quote.baseline_reply])
    expect(page.locator(".summary").first).to_contain_text("added to confirm")


def test_a_finding_leads_to_its_conversations(new_page, published):
    page = new_page()
    page.goto("v3/models/sweep/m.html")
    page.locator("a[href*='filter=low%3Acritical_exit']").click()
    member = open_release(published.workspace, "v3").experiment("sweep")
    conversations = member.graded().conversations(member.analysis.cell("m", "low").cell)
    critical = {
        one.scenario.id for one in conversations if any(s.grade.band == "critical_range" for s in one.steps)
    }
    expect(page.locator("output")).to_have_text(f"{len(critical)} of 12")
    assert set(page.locator("#heat-map tbody tr:visible th small").all_text_contents()) == critical


def test_transcripts_and_search_load_from_a_host_that_sends_content_encoding_gzip(browser, published):
    class Host(SimpleHTTPRequestHandler):
        def end_headers(self):
            if self.path.endswith(".gz"):
                self.send_header("Content-Encoding", "gzip")
            super().end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=published.site)) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        with browser.new_page() as page:
            page.goto(f"http://127.0.0.1:{host.server_port}/v3/scenarios.html?q=balance+pay")
            page.get_by_role("link", name="Reply of m / fast").click()
            expect(page.locator(".reply").last).to_contain_text("Let me check your balance")
        host.shutdown()


def test_a_missing_page_leads_home_or_to_the_notice_of_its_withdrawn_release(new_page, published, address):
    shutil.copy(published.site / "404.html", published.workspace / "host")  # as a host is set up to serve it
    page = new_page(expect_errors=True)
    assert page.goto("v2/models/gone.html").status == 404
    expect(page.get_by_role("link")).to_have_attribute("href", f"{address}v2/index.html")
    page.goto("oops/models/sweep/m.html", wait_until="commit")
    expect(page.locator("h1")).to_have_text("oops was withdrawn")


def test_a_long_name_and_many_tabs_leave_the_header_whole_and_a_row_keeps_its_name(new_page):
    page = new_page(viewport={"width": 390, "height": 700})
    page.goto("v2/index.html")
    page.evaluate("""() => {
        document.querySelector(".brand span").textContent = "A long name for a site ".repeat(6);
        const tabs = document.querySelector(".tabs");
        for (let n = 0; n < 8; n++) tabs.append(tabs.firstElementChild.cloneNode(true));
        document.querySelector(".ranking .scroll").scrollLeft = 400;
    }""")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator(".masthead .menu").bounding_box()["y"] < 30
    assert page.locator(".masthead-row").bounding_box()["height"] < 200
    assert page.locator(".ranking tbody th").first.bounding_box()["x"] == 16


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
        page.goto(address, wait_until="networkidle" if "?q=" in address else "load")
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
        page.locator("[data-table=heat-map]").click()
        expect(rows).to_have_count(12)
        page.goto("short/v1/models/sweep/m.html?filter=SCN-P")
        expect(page.locator("output")).to_have_text("12 of 12")
        rows.last.locator("a.strip").first.click()
        expect(page.locator(".reply").first).to_be_visible()
    finally:
        shutil.rmtree(published.site / "short")


def test_from_a_disk_charts_are_drawn_and_the_viewer_names_the_remedy(browser, published):
    with browser.new_page() as page:
        page.goto((published.site / "v3/models/sweep/m.html").as_uri())
        expect(page.locator(".chart > svg").first).to_be_visible()
        page.locator("a.strip").first.click()
        expect(page.locator(".empty")).to_contain_text("driftboard serve")
