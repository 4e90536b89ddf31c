"""The gate's verdicts on a change, as a job's summary and a pull request's text."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import get_args

from driftboard.core.errors import some
from driftboard.reports.document import Block, Heading, Paragraph, Table, render
from driftboard.reports.gate import gate_blocks
from driftboard.workspace.review import Review, Status
from driftboard.workspace.source import SOURCE_FILE
from driftboard.workspace.workflows import WORKFLOWS

LONGEST_BYTES = 60_000  # a pull request's text holds 65,536 characters
_CUT = "The rest is left out for length. `driftboard regression` prints it all."
_SETTLE = (
    "To settle it on GitHub, open the Actions tab, and run the workflow `settle` on this pull request's "
    "branch. It commits further trials of both sides to the branch."
)


def summary(reviews: Sequence[Review], changed: Collection[Path], scores: Sequence[Block] = ()) -> str:
    """Markdown, gravest first."""
    blocks: list[Block] = []
    if own := [path.as_posix() for path in (*WORKFLOWS.values(), SOURCE_FILE) if path in changed]:
        blocks.append(Paragraph(f"This change edits what runs the gate: {some(own)}.", strong=True))
    if not reviews:
        return render([*blocks, Paragraph("No experiment changed, so there is nothing to gate.")], "markdown")
    ordered = sorted(reviews, key=lambda one: get_args(Status).index(one.status))
    rows = [(one.folder.as_posix(), one.status, one.remark) for one in ordered]
    blocks += [
        Table(("experiment", "gate", "remark"), rows),
        *[Paragraph(_SETTLE)] * any(one.result and one.result.settle_with for one in reviews),
        *([Heading("Scores"), *scores] if scores else []),
    ]
    blocks += [block for one in ordered if one.result for block in gate_blocks(one.result)]
    text = render(blocks, "markdown").encode("utf-8")
    if len(text) > LONGEST_BYTES:  # at a line's end, so that no escape is cut in two
        text = text[: text.rindex(b"\n", 0, LONGEST_BYTES)] + f"\n\n{_CUT}\n".encode()
    return text.decode("utf-8")
