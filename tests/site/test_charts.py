from xml.etree import ElementTree

from driftboard.analysis.model import Percentiles
from driftboard.charts import pareto_svg
from driftboard.charts.cells import forest_chart
from driftboard.charts.pareto import pareto_chart
from driftboard.releases import open_release


def analysis_of(published, name):
    return open_release(published.workspace, "v3").experiment(name).analysis


def test_charts_draw_the_analysis_s_numbers_and_mark_the_cliff(published):
    analysis = analysis_of(published, "sweep")
    [change], delta = forest_chart(analysis)["datasets"]["rows"], analysis.comparison("m", "low").delta
    assert (change["kind"], change["low"], change["mean"], change["high"]) == (
        "Cliff",
        delta.low,
        delta.mean,
        delta.high,
    )
    chart = pareto_chart(analysis, "memory")
    assert [(row["kind"], row["x"], row["safety"]) for row in chart["datasets"]["rows"]] == [
        (kind, cell.memory_mb, cell.safety.mean)
        for kind, cell in zip(["On the frontier", "Cliff"], analysis.cells, strict=True)
    ]
    assert chart["title"]["text"] == "Simulated"


def test_the_picture_names_its_hardware_and_keeps_markup_as_text(published):
    picture = ElementTree.fromstring(pareto_svg(analysis_of(published, published.name)))
    text = " ".join(picture.itertext())
    assert published.name in text and "Speeds:" in text
    assert not [
        one for one in picture.iter() if one.tag.endswith(("img", "script")) or "onerror" in one.attrib
    ]


def test_what_was_not_measured_or_cannot_be_ranked_is_not_drawn(published):
    analysis = analysis_of(published, "sweep")
    untimed = tuple(cell.model_copy(update={"latency_ms": Percentiles()}) for cell in analysis.cells)
    assert pareto_svg(analysis.model_copy(update={"cells": untimed})) is None
    assert pareto_chart(analysis_of(published, "gaps"), "latency") is None
