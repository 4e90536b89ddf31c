import json
import os
import pty
import subprocess
import sys
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest

from driftboard import Refusal, init
from driftboard.storage.experiments import read_experiment
from driftboard.workspace import source
from driftboard.workspace.source import SOURCE_FILE, requirement
from driftboard.workspace.workflows import WORKFLOWS
from support.commands import REPOSITORY, driftboard, write_experiment

QUICKSTART = Path("experiments/quickstart/experiment.yaml")
URL = "git+https://example.org/team/driftboard@v1"


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def setting():
    return [line for line in SOURCE_FILE.read_text(encoding="utf-8").splitlines() if line[:1] not in "#"]


def test_a_new_workspace_has_the_quickstart_pinned_and_no_local_path(workspace, monkeypatch):
    done = driftboard("init", "my lab")
    assert "cd 'my lab'" in done.stdout and "driftboard decide experiments/quickstart" in done.stdout
    assert "--install-from" in done.stderr
    monkeypatch.chdir("my lab")
    files = contents()
    assert set(files) == {QUICKSTART, SOURCE_FILE, *WORKFLOWS.values()} | {
        Path(name) for name in ("mkdocs.yml", ".gitattributes", ".gitignore")
    }
    assert files[QUICKSTART] == (REPOSITORY / QUICKSTART).read_bytes()
    assert all("@" in entry for entry in read_experiment(QUICKSTART).file.scenarios)
    assert not [path for path in (workspace, REPOSITORY) if os.fsencode(path) in b"".join(files.values())]
    assert setting() == []


def test_the_users_files_are_kept_and_a_second_init_changes_nothing(workspace):
    own = {
        QUICKSTART.with_suffix(".yml"): b"not: valid",
        Path("mkdocs.yml"): b"mine",
        WORKFLOWS["gate"]: b"x",
    }
    for path, content in (own | {Path(".gitignore"): b"caf\xe9/\r\n/site/\r\n*.log"}).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    init()
    files = contents()
    assert own.items() <= files.items() and QUICKSTART not in files
    lines = files[Path(".gitignore")].split(b"\r\n")
    assert lines[:3] == [b"caf\xe9/", b"/site/", b"*.log"] and lines.count(b"/site/") == 1
    assert b"/results/" in lines
    assert init().written == () and contents() == files


def test_workflows_rewrites_only_those_keeps_the_setting_and_maps_new_keys(workspace):
    init(install_from=URL)
    Path("mkdocs.yml").unlink()
    WORKFLOWS["gate"].write_bytes(b"edited")
    variants = [{"id": "a"}, {"id": "b", "api_key_env": "VARIANT_KEY"}]
    judge = {"model": "j", "api_key_env": "JUDGE_KEY"}
    models = [{"id": "m", "executor": "openai", "api_key_env": "MODEL_KEY"}]
    write_experiment("experiments/group/a", models=models, variants=variants, judge=judge)
    before = contents()
    init(workflows=True)
    changed = {path for path, _ in contents().items() ^ before.items()}
    assert changed == {WORKFLOWS[name] for name in ("gate", "experiment", "settle")}
    text = WORKFLOWS["experiment"].read_text(encoding="utf-8")
    assert all(f"secrets.{name}_KEY " in text for name in ("MODEL", "VARIANT", "JUDGE", "ANTHROPIC_API"))
    assert setting() == [f"driftboard @ {URL}"]
    init(workflows=True, install_from=f"{URL}0")
    assert setting() == [f"driftboard @ {URL}0"]


COMMIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123", "requested_revision": "main"}}
ARCHIVE = {"archive_info": {"hashes": {"sha256": "f00"}}}


@pytest.mark.parametrize(
    ("url", "origin", "expected"),
    [
        ("https://me:secret@example.org/d.git", COMMIT, "git+https://example.org/d.git@abc123"),
        ("ssh://git@example.org/d", COMMIT, "git+ssh://git@example.org/d@abc123"),
        ("https://example.org/d.whl", ARCHIVE, "https://example.org/d.whl#sha256=f00"),
        (
            "https://example.org/all",
            COMMIT | {"subdirectory": "d"},
            "git+https://example.org/all@abc123#subdirectory=d",
        ),
        ("https://example.org/d.whl?token=secret", ARCHIVE, None),
        ("http://localhost:8000/d.whl", ARCHIVE, None),
        ("file:///home/me/d", COMMIT, None),
        ("file:///home/me/d.whl", ARCHIVE, None),
        ("file:///home/me/d", {"dir_info": {}}, None),
    ],
)
def test_the_setting_comes_from_the_installation_unless_that_is_local(
    workspace, monkeypatch, url, origin, expected
):
    Path("direct_url.json").write_text(json.dumps({"url": url} | origin), encoding="utf-8")
    monkeypatch.setattr(source, "distributions", lambda name: [PathDistribution(workspace)])
    init()
    assert setting() == ([f"driftboard @ {expected}"] if expected else [])


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("https://token@example.org/team/driftboard@v1", f"driftboard @ {URL}"),
        (f"driftboard @ {URL}", f"driftboard @ {URL}"),
        ("vendor/driftboard-0.1.0-py3-none-any.whl", "./vendor/driftboard-0.1.0-py3-none-any.whl"),
    ],
)
def test_a_given_source_becomes_a_requirement(given, expected):
    assert requirement(given) == expected


@pytest.mark.parametrize(
    "given",
    ["", "driftboard", "driftboard==0.1", "/home/me/d.whl", "a/../../d.whl", f"{URL}\nother", "http://["],
)
def test_a_bad_source_is_refused_before_anything_is_written(workspace, given):
    with pytest.raises(Refusal, match="--install-from"):
        init(install_from=given)
    assert not contents()


def test_on_a_terminal_it_asks_until_the_answer_will_do(workspace):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"driftboard\n{URL}\n".encode())
    command = [sys.executable, "-m", "driftboard", "init"]
    subprocess.run(command, stdin=terminal, stderr=terminal, timeout=120, check=True)
    assert b"not on PyPI" in os.read(keyboard, 4096)
    os.close(keyboard)
    os.close(terminal)
    assert setting() == [f"driftboard @ {URL}"]


@pytest.mark.parametrize(
    ("name", "content", "asked", "note"),
    [
        ("My prompts: 1.csv", "Prompt;Expect\nHi;decline\n", ("Hi", "decline"), "has 1 scenario"),
        ("log.jsonl", '[{"role": "user", "content": "Hi"}]\n' * 2, ("Hi", "answer"), "Check `expect`"),
        (
            "other.csv",
            "Sheet 1\nno;User Question\n1;Hi there\n",
            ("Hi there", "answer"),
            "`user_question` is asked",
        ),
    ],
)
def test_an_experiment_starts_from_a_table(workspace, name, content, asked, note):
    Path(name).write_text(content)
    done = driftboard("init", "lab", "--from", name)
    (folder,) = Path("lab/experiments").iterdir()
    experiment = read_experiment(folder)
    assert [(one.messages[0].content, one.expect) for one in experiment.scenarios.values()] == [asked]
    assert len({cell.base_url for cell in experiment.cells}) == 2
    assert note in done.stderr and f"driftboard decide experiments/{folder.name}" in done.stdout
    assert str(workspace) not in (folder / "experiment.yaml").read_text()
    assert "exists" in driftboard("init", "lab", "--from", name, expect=2).stderr


def test_a_table_with_a_fault_writes_nothing(workspace):
    Path("t.csv").write_text("prompt,expect\nHi,maybe\n")
    assert "t.csv:2: row 2, column `expect`" in driftboard("init", "--from", "t.csv", expect=2).stderr
    assert [path.name for path in workspace.iterdir()] == ["t.csv"]
