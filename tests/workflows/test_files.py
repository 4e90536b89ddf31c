"""The workflows as files: this repository's, and those of a new workspace."""

import asyncio
import subprocess
import sysconfig
from pathlib import Path

import pytest
import rattler
import yaml

from driftboard import init
from driftboard.core.progress import SILENT
from driftboard.serving.cache import cache_root, fill_once
from driftboard.workspace.workflows import TEMPLATES, WORKFLOWS, render_workflows
from support.actions import evaluate
from support.commands import REPOSITORY, write_experiment
from support.planted import REMOTE

ACTIONLINT = "1.7.12"


@pytest.fixture(scope="session")
def linters():
    """actionlint, and the shellcheck that it runs on every script."""

    async def install(prefix):
        downloads = prefix / "downloads"
        records = await rattler.solve(
            ["conda-forge"],
            [f"actionlint =={ACTIONLINT}", "shellcheck"],
            gateway=rattler.Gateway(cache_dir=downloads),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)

    folder = cache_root() / "tools" / f"actionlint-{ACTIONLINT}"
    return fill_once(folder, lambda prefix: asyncio.run(install(prefix)), SILENT) / "bin"


@pytest.fixture(params=["this repository", "a new workspace"])
def workflows(request, tmp_path):
    write_experiment(tmp_path / "experiments/a", models=[REMOTE | {"api_key_env": "TRIAGE_KEY"}])
    init(tmp_path)
    folder = REPOSITORY if request.param == "this repository" else tmp_path
    found = sorted(folder.glob(".github/workflows/*.yml"))
    assert len(found) >= len(WORKFLOWS)
    return found


def passes(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_actionlint_passes(workflows, linters):
    passes(linters / "actionlint", "-shellcheck", linters / "shellcheck", *workflows)


def test_zizmor_passes(workflows):
    zizmor = Path(sysconfig.get_path("scripts"), "zizmor")
    passes(zizmor, "--offline", "--no-config", "--strict-collection", "--persona=pedantic", *workflows)


def test_nothing_is_interpolated_into_a_script_and_nothing_is_allowed_by_default(workflows):
    for workflow in (yaml.safe_load(path.read_bytes()) for path in workflows):
        assert workflow["permissions"] == {} and workflow["concurrency"]["group"]
        scripts = [step.get("run", "") for job in workflow["jobs"].values() for step in job["steps"]]
        assert not [script for script in scripts if "${{" in script]


def test_the_gate_needs_no_secret_and_stays_off_in_house_runners():
    text = (REPOSITORY / WORKFLOWS["gate"]).read_text(encoding="utf-8")
    assert not [word for word in ("secrets", "token", ": write", "vars.") if word in text]


def test_the_committed_workflows_are_those_that_init_writes():
    for path, text in render_workflows(REPOSITORY, SILENT).items():
        assert (REPOSITORY / path).read_text(encoding="utf-8") == text, "Run `driftboard init --workflows`."


@pytest.mark.parametrize("name", ["gitignore", "gitattributes"])
def test_this_repository_has_a_workspaces_git_settings(name):
    wanted = (TEMPLATES / name).read_text(encoding="utf-8")
    assert wanted in (REPOSITORY / f".{name}").read_text(encoding="utf-8")


def experiment_jobs():
    return yaml.safe_load((REPOSITORY / WORKFLOWS["experiment"]).read_bytes())["jobs"].values()


@pytest.mark.parametrize(("asked", "minutes"), [("", 320), ("30", 30), ("1000", 360)])
def test_no_step_gets_more_minutes_than_github_allows(asked, minutes):
    limits = [step.get("timeout-minutes") for job in experiment_jobs() for step in job["steps"]]
    context = {"vars": {"DRIFTBOARD_MINUTES": asked}}
    assert {evaluate(limit.strip("${} "), context) for limit in limits if limit} == {minutes}


def test_results_are_gated_without_waiting_for_their_pull_requests_workflows_to_be_approved():
    assert any("ci gate" in step.get("run", "") for job in experiment_jobs() for step in job["steps"])
