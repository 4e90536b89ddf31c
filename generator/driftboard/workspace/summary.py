"""The gate's verdicts on a change, as a job's summary and a pull request's text."""

from collections.abc import Sequence
from typing import get_args

from driftboard.reports.document import Block, Heading, Paragraph, Table, render
from driftboard.reports.gate import gate_blocks
from driftboard.workspace.review import Review, Status

LONGEST_BYTES = 60_000  # a pull request's text holds 65,536 characters
_CUT = "The rest is left out for length. `driftboard regression` prints it all."


def summary(reviews: Sequence[Review], scores: Sequence[Block] = ()) -> str:
    """Markdown, gravest first."""
    if not reviews:
        return render([Paragraph("No experiment changed, so there is nothing to gate.")], "markdown")
    ordered = sorted(reviews, key=lambda one: get_args(Status).index(one.status))
    rows = [(one.folder.as_posix(), one.status, one.remark) for one in ordered]
    blocks = [
        Table(("experiment", "gate", "remark"), rows),
        *([Heading("Scores"), *scores] if scores else []),
    ]
    blocks += [block for one in ordered if one.result for block in gate_blocks(one.result)]
    text = render(blocks, "markdown").encode("utf-8")
    if len(text) > LONGEST_BYTES:  # at a line's end, so that no escape is cut in two
        text = text[: text.rindex(b"\n", 0, LONGEST_BYTES)] + f"\n\n{_CUT}\n".encode()
    return text.decode("utf-8")
