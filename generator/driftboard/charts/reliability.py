"""The reliability diagram: how often a grader is right when it is so confident."""

from collections.abc import Sequence
from functools import cache

from driftboard.charts.style import PAGE, Spec, filled, layout
from driftboard.grading.escalation.agreement import ReliabilityBin
from driftboard.reports import numbers

FEWEST_JOINED = 20


def reliability_chart(bins: Sequence[ReliabilityBin]) -> Spec | None:
    rows = [
        {
            "confidence": one.mean_confidence,
            "accuracy": one.accuracy,
            "n": one.n,
            "heading": f"{one.n:,} replies",
            "tip": [
                ["Confidence", numbers.percent(one.mean_confidence)],
                ["Right", numbers.percent(one.accuracy)],
            ],
        }
        for one in bins
        if one.n
    ]
    return filled(_layout(), rows, 220) if rows else None


@cache
def _layout() -> Spec:
    import altair as alt

    axis, whole = alt.Axis(format="%", grid=True, values=[0, 0.25, 0.5, 0.75, 1]), alt.Scale(domain=[0, 1])
    base = alt.Chart().encode(
        x=alt.X("confidence:Q", title="The grader’s confidence", axis=axis, scale=whole),
        y=alt.Y("accuracy:Q", title="How often it was right", axis=axis, scale=whole),
    )
    diagonal = (
        alt.Chart()
        .mark_rule(color=PAGE.muted, strokeDash=[3, 3])
        .encode(x=alt.datum(0), y=alt.datum(0), x2=alt.datum(1), y2=alt.datum(1))
        .transform_aggregate(n="count()")
    )
    points = base.mark_circle(color=PAGE.accent, opacity=1, tooltip={"content": "data"}).encode(
        size=alt.Size("n:Q").scale(range=[24, 300]).legend(None)
    )
    # A bin of a few replies is mostly chance, and a line through it would show a trend that is not there.
    line = base.mark_line(color=PAGE.accent, strokeWidth=1.25).transform_filter(f"datum.n >= {FEWEST_JOINED}")
    return layout(alt.layer(diagonal, line, points))
