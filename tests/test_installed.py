"""The product as a stranger gets it: from a wheel, outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from support.commands import REPOSITORY, edit_yaml
from support.serving import SMALL_MODEL

SHIPPED = {
    "generator/driftboard": "driftboard",
    "templates": "driftboard/templates",
    "site_src": "driftboard/site_src",
}


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    for name in SHIPPED:
        shutil.copytree(REPOSITORY / name, folder / "source" / name)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(REPOSITORY / name, folder / "source")
    build = [
        sys.executable,
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "--outdir",
        folder,
        folder / "source",
    ]
    subprocess.run(build, check=True, capture_output=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "unpacked")
    return folder / "unpacked"


def files_below(folder):
    return {
        path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"
    }


def test_the_wheel_holds_every_file(unpacked):
    expected = {
        target / path for source, target in SHIPPED.items() for path in files_below(REPOSITORY / source)
    }
    assert {path for path in files_below(unpacked) if path.parts[0] == "driftboard"} == expected


def test_init_run_and_build_on_the_real_engine_in_an_empty_folder(unpacked, workspace):
    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(unpacked), "LLAMA_ARG_THREADS": "1"}
        done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert str(unpacked) in python("-c", "import driftboard.templates as t; print(t.__file__)")
    python("-m", "driftboard", "init")
    smaller = {
        "models": [{"id": "m", "model": SMALL_MODEL}],
        "scenarios": ["builtin:SCN-E-010"],
        "max_tokens": 8,
        "divergence": False,
    }
    edit_yaml("experiments/quickstart/experiment.yaml", **smaller)
    python("-m", "driftboard", "run", "experiments/quickstart")
    python("-m", "driftboard", "build")
    cells = json.loads(python("-m", "driftboard", "analyze", "experiments/quickstart", "--format", "json"))[
        "cells"
    ]
    assert [cell["verification"] for cell in cells] == ["verified"] * 3
    assert Path("site/dev/index.html").exists()
    for path in files_below(workspace):
        for local in (workspace, unpacked, Path.home() / ".cache"):
            assert str(local).encode() not in path.read_bytes(), path


def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "driftboard", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"openai", "anthropic", "pydantic", "numpy", "pyarrow", "mkdocs", "rich"}
