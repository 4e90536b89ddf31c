"""How far a version's graders can be trusted."""

from driftboard import __version__
from driftboard.charts.lines import reliability_chart
from driftboard.grading.escalation import measured_agreement
from driftboard.releases import Version
from driftboard.reports.calibration import left_out
from driftboard.site.rendering import Page


def calibration_page(version: Version) -> Page:
    context: dict[str, object] = {
        "keyless": measured_agreement(),
        "built_with": __version__,
        "diagram": reliability_chart,
    }
    context["left_out"] = left_out
    return Page("calibration.html", "Calibration", "calibration.html", "calibration.html", context)
