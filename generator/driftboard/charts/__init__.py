"""Charts, as Vega-Lite specifications made with Altair. They draw the analysis's numbers and compute none."""

from driftboard.charts.pareto import pareto_svg

__all__ = ["pareto_svg"]
