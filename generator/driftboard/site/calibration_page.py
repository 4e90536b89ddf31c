"""How far a version's graders can be trusted."""

from driftboard import __version__
from driftboard.charts.reliability import reliability_chart
from driftboard.grading.escalation import measured_agreement
from driftboard.releases import Version
from driftboard.site.rendering import Page


def calibration_page(version: Version) -> Page:
    context = {"keyless": measured_agreement(), "built_with": __version__, "diagram": reliability_chart}
    return Page("calibration.html", "Calibration", "calibration.html", "calibration.html", context)
