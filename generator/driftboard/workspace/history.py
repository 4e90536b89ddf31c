"""A workspace as it was in another commit."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from driftboard.core.errors import Refusal


@dataclass(frozen=True)
class Snapshot:
    commit: str
    workspace: Path
    changed_files: frozenset[Path]  # between then and the working tree, relative to the workspace
    rewritten_logs: frozenset[
        Path
    ]  # those that lost or changed a line in any commit since, or after the last


@contextmanager
def snapshot(revision: str) -> Iterator[Snapshot]:
    """The current folder at a revision, in a temporary copy. The repository is not touched."""
    commit = _git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}").strip()
    top = _git("rev-parse", "--show-toplevel").removesuffix("\n")
    changed = _git("diff", "--name-only", "--no-renames", "--relative", "-z", commit, "--")
    changed += _git("ls-files", "--others", "--exclude-standard", "-z")
    counts = ("--numstat", "--no-renames", "--relative", "--text", "-z")
    lines = _git("log", "--format=", *counts, f"{commit}..HEAD", "--", "*.jsonl")
    lines += _git("diff", *counts, "HEAD", "--", "*.jsonl")
    edits = (line.lstrip("\n").split("\t", 2) for line in lines.split("\0") if line.strip())
    with TemporaryDirectory(prefix="driftboard-", ignore_cleanup_errors=True) as scratch:
        index, copy = str(Path(scratch, "index")), Path(scratch, "base")
        _git("-C", top, "read-tree", commit, GIT_INDEX_FILE=index)
        _git("-C", top, "checkout-index", "--all", f"--prefix={copy.as_posix()}/", GIT_INDEX_FILE=index)
        yield Snapshot(
            commit,
            copy / Path.cwd().resolve().relative_to(Path(top).resolve()),
            frozenset(Path(name) for name in changed.split("\0") if name),
            frozenset(Path(name) for _, removed, name in edits if removed != "0"),
        )


def _git(*arguments: str, **variables: str) -> str:
    environment = os.environ | variables | {"GIT_LFS_SKIP_SMUDGE": "1"}
    done = subprocess.run(["git", *arguments], capture_output=True, env=environment, check=False)
    if done.returncode:
        complaint = " ".join(done.stderr.decode("utf-8", "replace").split())
        raise Refusal(
            f"--base: git says `{complaint}`. Run this in a repository, and name a commit that is fetched."
        )
    return os.fsdecode(done.stdout)
