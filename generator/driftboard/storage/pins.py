"""Pinning the records behind a result by hash, so that it can be read again exactly as it was."""

from pathlib import Path

from driftboard.core.errors import Refusal
from driftboard.core.manifest import Spec
from driftboard.core.schema import Frozen
from driftboard.storage.files import shown, text_sha256
from driftboard.storage.results import Results
from driftboard.storage.runs import RUNS, Run


class Pin(Frozen):
    run_id: str
    spec: Spec
    graders: dict[str, str]  # name -> version
    files: dict[str, str]  # path in the run's folder -> SHA-256


def pin(results: Results, graders: dict[str, str]) -> Pin:
    """The graders' grades must have been stored."""
    run = results.run
    run.keep_scenarios(results.scenarios.values())
    parts = run.scenario_log.parts() + run.replies.parts()
    parts += [part for name, version in graders.items() for part in run.grades(name, version).parts()]
    files = {part.relative_to(run.folder).as_posix(): text_sha256(part) for part in parts}
    return Pin(run_id=run.id, spec=results.spec, graders=graders, files=files)


def open_pinned(experiment: Path, pinned: Pin) -> Results:
    folder = experiment / RUNS / pinned.run_id
    for name, expected in pinned.files.items():
        path = folder / name
        if not path.is_file() or text_sha256(path) != expected:
            raise Refusal(
                f"{shown(path)} {'has changed' if path.exists() else 'is gone'}, and a release needs it. "
                "Restore it from version control, or withdraw the release."
            )
    run = Run(folder, only={folder / name for name in pinned.files})
    return Results(experiment, run, pinned.spec, run.scenarios(pinned.spec))
