"""`driftboard serve`."""

import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from driftboard.api.build import build
from driftboard.core.progress import SILENT, Progress
from driftboard.site.preview import LOOPBACK, listening


@contextmanager
def serve(
    port: int | None = None,
    *,
    workspace: str | PathLike[str] = ".",
    also: Sequence[str | PathLike[str]] = (),
    progress: Progress = SILENT,
) -> Iterator[str]:
    """Preview the site, unpublished experiments included, and yield its address. `site/` is not touched.

    `also` names results from outside experiments/.
    """
    with tempfile.TemporaryDirectory(prefix="driftboard-") as scratch:
        folder = Path(scratch, "site")
        with listening(folder, port) as server:
            built = build(folder, workspace=workspace, unpublished=True, also=also, progress=progress)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield f"http://{LOOPBACK}:{server.server_port}/{built.versions[-1]}/"
            finally:
                server.shutdown()
