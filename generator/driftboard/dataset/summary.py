"""What a push did, or would do, in words."""

from dataclasses import dataclass

from driftboard.core.notebook import Summarized
from driftboard.dataset.hub import MAIN, Upload
from driftboard.reports.document import Block, Paragraph, Table


@dataclass(frozen=True, repr=False)
class Push(Summarized):
    version: str
    repo: str
    experiments: tuple[str, ...]
    files: dict[str, int]  # path -> bytes
    upload: Upload | None  # None for a dry run


def push_blocks(push: Push, *, public: bool) -> list[Block]:
    what = f"{push.version} ({', '.join(push.experiments)})"
    if (upload := push.upload) is None:
        return [
            Paragraph(
                f"A dry run: nothing was sent. This would push {what} to {push.repo} and tag it. "
                f"A new repository would be {'public' if public else 'private'}."
            ),
            Table(["file", "bytes"], [[name, f"{size:,}"] for name, size in push.files.items()]),
        ]
    sentences = [
        f"Pushed {what} to {push.repo}, with the tag {push.version}."
        if upload.changed
        else f"{push.repo} already has {what}, so nothing changed.",
        f"The repository is {'public' if upload.public else 'private'}.",
    ]
    if public and not upload.public:
        sentences.append("It was there before, and only its settings on the Hub can open it.")
    if upload.newer:
        sentences.append(f"The branch {MAIN} keeps the newer release {upload.newer}.")
    return [Paragraph(" ".join(sentences))]
