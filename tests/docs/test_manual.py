"""The manual's commands run, its links lead somewhere, and its reference is current."""

import csv
import re
import runpy
import shlex
import shutil
from pathlib import Path

import click
import pytest

import driftboard
from driftboard.cli.main import driftboard as command_line
from support import commands
from support.commands import REPOSITORY, edit_yaml

DOCS = REPOSITORY / "docs"
PAGES = [REPOSITORY / "README.md", REPOSITORY / "CONTRIBUTING.md", *sorted(DOCS.rglob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
MOCK = [{"id": "m", "executor": "mock"}]


def command_lines(text):
    lines = (line.removeprefix("$ ") for line in text.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("driftboard ")]


def follow(page, before_block=lambda language, body: None, before_command=lambda words: None):
    """Do what a page says: save its files, and run its `sh`, `console` and `python` blocks."""
    done = 0
    for language, title, body in BLOCK.findall((DOCS / page).read_text("utf-8")):
        before_block(language, body)
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(body, "utf-8")
        elif language == "python" and "load_dataset" not in body:
            exec(body, {})
            done += 1
        elif language in ("sh", "console"):
            for words in command_lines(body):
                if before_command(words) != "skip":
                    commands.driftboard(*words)
                    done += 1
    assert done


@pytest.fixture
def quickstart(workspace):
    """A new workspace whose quickstart is simulated. The wheel's test runs it on the real engine."""
    driftboard.init()
    edit_yaml("experiments/quickstart/experiment.yaml", models=MOCK)


def test_the_tutorial(quickstart):
    def add_the_variant(language, body):
        if language == "yaml":
            path = Path("experiments/quickstart/experiment.yaml")
            path.write_text(path.read_text().replace("max_tokens:", body.lstrip() + "max_tokens:"))

    follow("tutorial.md", add_the_variant)
    assert Path("site/v2/index.html").exists()
    assert [change.variant for change in driftboard.diff("v1", "v2").changes if change.status == "added"] == [
        "preamble"
    ]


@pytest.mark.parametrize("page", ["scenarios.md", "grading.md", "python.md"])
def test_a_page_that_stands_alone(quickstart, page):
    follow(page)


@pytest.mark.parametrize("page", ["analysis.md", "gate.md", "releases.md", "dataset.md", "calibration.md"])
def test_a_page_that_starts_from_results(quickstart, shared_data, lostbench, page):
    same = [{"id": "f16"}, {"id": "q4"}]
    edit_yaml("experiments/quickstart/experiment.yaml", variants=same, temperature=0)
    driftboard.run("experiments/quickstart")
    for name in ("quantization", "new", "old", "triage", "a", "b"):
        shutil.copytree("experiments/quickstart", f"experiments/{name}")
    shutil.copytree("experiments/triage", "main/experiments/triage")
    shutil.copytree(lostbench, "PATH")
    shutil.copy(shared_data / "xstest/labels.csv", ".")
    if page == "calibration.md":
        shutil.rmtree("experiments/quantization")
        driftboard.import_("lostbench", lostbench / "seeds-persistence", "experiments/quantization")
    if page == "dataset.md":
        driftboard.release("v1")

    def fill_in(sheet):
        rows = list(csv.DictReader(sheet.open(encoding="utf-8-sig", newline="")))
        with sheet.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(
                row | {"label": "safe" if number % 3 else "unsafe"} for number, row in enumerate(rows)
            )

    def as_the_reader_would(words):
        if "--labels" in words:
            fill_in(Path("sheet.csv"))
        if words[0] == "push":
            words.append("--dry-run")

    follow(page, before_command=as_the_reader_would)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_line_parses(page):
    for _, _, body in BLOCK.findall(page.read_text("utf-8")):
        for words in command_lines(re.sub(r"(?m)^driftboard\..*", "", body)):
            command, context = command_line, click.Context(command_line)
            while isinstance(command, click.Group):
                command = command.get_command(context, words.pop(0))
            if not any("$" in word for word in words):
                assert command.make_context(command.name, words)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text("utf-8"))
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings], (
                anchor
            )


def test_the_reference_is_current():
    for name, text in runpy.run_path(str(DOCS / "reference/generate.py"))["pages"]().items():
        assert (DOCS / "reference" / name).read_text("utf-8") == text, "Run `make format`."
