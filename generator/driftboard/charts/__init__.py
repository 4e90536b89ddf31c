"""Charts, as SVG that needs no script or renderer. They draw the analysis's numbers and compute none."""

from driftboard.charts.picture import pareto_svg

__all__ = ["pareto_svg"]
