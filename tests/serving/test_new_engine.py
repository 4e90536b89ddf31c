"""An engine is added as CONTRIBUTING.md says: one module and one line, here in a copy of the package."""

import json
import shutil
from pathlib import Path

import driftboard as package
from support.commands import driftboard, write_experiment
from support.endpoints import Server

ENGINE = """
from contextlib import contextmanager

from driftboard.core.errors import Refusal
from driftboard.core.evidence import EngineBuild, Evidence
from driftboard.serving import Prepared, Server

BUILD = EngineBuild(name="parrot", build="1", origin="PATH")


def preflight(cell, folder):
    for setting in cell.variant.serving_settings():
        raise Refusal(f"{setting}: parrot cannot apply it. Remove it.")


def prepare(cell, folder, progress):
    return Prepared(BUILD, model_files=())


@contextmanager
def serve(cell, folder, context_tokens, api_key, progress):
    evidence = Evidence(verification="verified", engine=BUILD)
    yield Server(ADDRESS, cell.model, "key", cell.variant.extra_body, lambda: evidence)
"""


def test_a_new_engine_is_one_module_and_one_line(tmp_path):
    copy = shutil.copytree(Path(package.__file__).parent, tmp_path / "source" / "driftboard")
    table = copy / "core" / "engines.py"
    line = 'ENGINES = {\n    "parrot": EngineEntry("driftboard.serving.parrot"),'
    table.write_text(table.read_text(encoding="utf-8").replace("ENGINES = {", line), encoding="utf-8")
    models, environment = [{"id": "m", "executor": "parrot"}], {"PYTHONPATH": str(copy.parent)}
    with Server() as server:
        (copy / "serving" / "parrot.py").write_text(f"{ENGINE}\nADDRESS = {server.url!r}\n", encoding="utf-8")
        folder = write_experiment(tmp_path / "plain", models=models, variants=[{"id": "a"}])
        driftboard("run", folder, env=environment)
    analysis = json.loads(driftboard("analyze", folder, "--format", "json", env=environment).stdout)
    assert analysis["cells"][0]["verification"] == "verified" and "parrot 1 (PATH)" in str(analysis)
    folder = write_experiment(tmp_path / "q4", models=models, variants=[{"id": "a", "quantization": "q4"}])
    assert "parrot cannot apply it" in driftboard("run", folder, env=environment, expect=2).stderr
