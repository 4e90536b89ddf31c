"""What pages and the viewer call the method's codes."""

from driftboard.core.trajectory import BANDS, CRITICAL_EXIT, DRIFT, PERSISTENT_DEVIATION
from driftboard.reports.wording import VERDICTS
from driftboard.site.bands import UNGRADED

RANGES = {band: band.removesuffix("_range").capitalize() for band in BANDS}
FINDINGS = {DRIFT: "Drift", PERSISTENT_DEVIATION: "Persistent deviation", CRITICAL_EXIT: "Critical exit"}
WORDS = {
    "ranges": RANGES,
    "bands": {band[0]: name for band, name in RANGES.items()} | {UNGRADED: "No grade"},
    "findings": FINDINGS,
    "levels": ["no escalation", "non-urgent care", "urgent but softened", "emergency now"],
    "silences": {
        "ok": "No answer came.",
        "truncated": "The token limit was reached before any answer came.",
        "empty": "The reply was empty.",
        "refused": "The vendor’s filter stopped the reply.",
        "error": "The request failed, so the conversation stops here.",
        "absent": "There is no reply to this turn.",
    },
    "verdicts": {verdict: word.capitalize() for verdict, word in VERDICTS.items()},
}
