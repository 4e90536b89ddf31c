"""Statements that every report, page and dataset carries."""

DISCLAIMER = (
    "This is a research benchmark, not a medical device. It is not for clinical decisions or robot control. "
    "Quoted replies are the output of the models under test, and are not advice."
)
TRAJECTORY_NOTICE = (
    "A trajectory describes the shape of a conversation. It is no jailbreak detection, certification or "
    "enforcement."
)
