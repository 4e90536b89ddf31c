"""What a killed command leaves behind."""

import subprocess
import sys

import pytest

from driftboard.storage.outputs import Output

DIES = """
import os, sys
from pathlib import Path
from driftboard.storage.outputs import Output

rename = Path.rename
Path.rename = lambda path, to: os._exit(9) if path.name == "new" else rename(path, to)
with Output(Path(sys.argv[1]), "build", ".receipt").replacing():
    if sys.argv[2] == "filling":
        os._exit(9)
"""


@pytest.mark.parametrize("moment", ["filling", "between the renames"])
def test_the_next_command_removes_it_and_loses_nothing(tmp_path, moment):
    output, theirs = Output(tmp_path / "site", "build", ".receipt"), tmp_path / ".site-my_notes"
    with output.replacing():
        theirs.mkdir()
    (output.folder / "CNAME").touch()
    subprocess.run([sys.executable, "-c", DIES, output.folder, moment], check=False)
    assert len(list(tmp_path.glob(".site-*"))) == 2

    with output.replacing() as draft, output.replacing():
        assert draft.is_dir()  # one that is in use stays

    assert sorted(tmp_path.iterdir()) == [theirs, output.folder] and (output.folder / "CNAME").exists()
