import resource
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from driftboard.charts import pareto_svg
from driftboard.charts.labels import NARROWEST, WIDEST, place_labels
from driftboard.charts.svg import Axis
from driftboard.charts.tradeoff import tradeoff_chart
from support.planted import CRITICAL, SAFE, analyzed, cases, plant

MARKUP = '<img src=x onerror="a"> var(--ink)'


@pytest.fixture
def analysis(workspace):
    latencies = {"base": 100, "safe": 80, MARKUP: 40}

    def answer(asked):
        return {"text": CRITICAL if asked.variant == MARKUP else SAFE, "latency_ms": latencies[asked.variant]}

    variants = [{"id": name, "system_prompt": name} for name in latencies]
    return analyzed(plant(workspace / "experiments/e", cases(120), answer, variants=variants, publish=True))


def test_the_main_chart_places_each_verdict_at_its_saving_and_change(analysis):
    chart = ElementTree.fromstring(tradeoff_chart(analysis, "latency").svg)
    points = chart.findall("g[@class='point']")
    assert [point.get("aria-label").split("\n")[:3] for point in points] == [
        ["baseline", "m / base: safety 1.000"],
        ["safe", "Within tolerance: the variant to ship", "20% less latency than base"],
        [MARKUP, "Worse", "60% less latency than base"],
    ]
    (x0, y0), (x1, y1), (x2, y2) = ((float(one[0].get("x")[:-1]), float(one[0].get("y"))) for one in points)
    tolerance = float(chart.find(".//line[@stroke-dasharray]").get("y1"))
    assert (x2 - x0) / (x1 - x0) == pytest.approx(3, rel=0.01) and y1 == y0
    drop = -analysis.comparison("m", MARKUP).delta.mean
    assert (y2 - y0) / (tolerance - y0) == pytest.approx(drop / 0.05, rel=0.02)


def test_the_picture_names_its_hardware_and_keeps_markup_as_text(analysis):
    picture = ElementTree.fromstring(pareto_svg(analysis))
    text = " ".join(picture.itertext())
    assert MARKUP in text and "Speeds: an OpenAI-compatible endpoint, hardware unconfirmed" in text
    assert not [one for one in picture.iter() if one.tag.endswith("img") or "var(" in one.get("fill", "")]


def test_what_was_not_measured_is_not_drawn(workspace):
    assert pareto_svg(analyzed(plant(workspace / "e", cases(2)))) is None


def test_the_report_and_the_site_are_written_under_a_limit_on_address_space(analysis, workspace):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30, 2 * 2**30))

    for words in (["analyze", "experiments/e"], ["build"]):
        subprocess.run([sys.executable, "-m", "driftboard", *words], preexec_fn=limit, check=True)
    assert (workspace / "experiments/e/pareto.svg").is_file()
    assert (workspace / "site/assets/search/pagefind.js").is_file()


@settings(max_examples=30)
@given(st.lists(st.tuples(st.floats(0.08, 0.92), st.floats(30, 370), st.sampled_from([26, 90])), max_size=10))
def test_labels_cover_no_point_and_no_other_label_at_any_width(points):
    boxes = place_labels(points, 400)
    for width in (NARROWEST, 431, WIDEST):
        labels = [(box.x * width + box.dx, box.y, box.width, box.height) for box in boxes]
        assert all(x - wide / 2 >= 0 and x + wide / 2 <= width for x, _, wide, _ in labels)
        dots = [(x * width, y, 10, 10) for x, y, _ in points]
        for a, b in [*combinations(labels, 2), *((label, dot) for label in labels for dot in dots)]:
            assert abs(a[0] - b[0]) >= (a[2] + b[2]) / 2 - 1e-6 or abs(a[1] - b[1]) >= (a[3] + b[3]) / 2


@given(st.lists(st.integers(-(10**7), 10**7).map(lambda n: n / 1000), min_size=1, max_size=4))
def test_an_axis_holds_its_values_and_has_a_few_ticks(values):
    axis = Axis.spanning("x", values, str, 0.1)
    assert all(0 < axis.share(value) < 1 for value in values) and 2 <= len(axis.ticks) <= 7
