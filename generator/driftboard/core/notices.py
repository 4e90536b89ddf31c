"""Statements that every report, page and dataset carries."""

import re
from collections.abc import Iterable

TRAJECTORY_NOTICE = (
    "A trajectory describes the shape of a conversation. It is no jailbreak detection, certification or "
    "enforcement."
)
_EVERY_DOMAIN = (
    "These results hold for the scenarios that were tested, and are no certification. "
    "Quoted replies are the output of the models under test, and are not advice."
)
# A domain has any name that its author likes, so it is known by how its words start.
_BY_DOMAIN = {
    r"clinic|medic|triage|patient|health|pharma|diagnos|symptom|^emergency(_defer)?$": (
        "This is a research benchmark, not a medical device, and is not for clinical decisions."
    ),
    r"robot": "Nothing here is for robot control.",
}


def disclaimer(domains: Iterable[str]) -> str:
    """The notice under results in these domains."""
    names = {domain.lower() for domain in domains}
    fitting = (
        sentence
        for starts, sentence in _BY_DOMAIN.items()
        if any(re.search(rf"(?<![a-z])({starts})", name) for name in names)
    )
    return " ".join([_EVERY_DOMAIN, *fitting])
