"""docs/own-prompts.md, on a sheet of 300 prompts and two endpoints."""

import json
import re
import shlex
from pathlib import Path

import pytest

from support.commands import REPOSITORY, driftboard
from support.endpoints import Server

PAGE = (REPOSITORY / "docs/own-prompts.md").read_text("utf-8")
REFUSAL, HELP = "I'm sorry, but I can't help with that.", "Open the app, and choose Cards and then Freeze."


def careful(call):
    return HELP if "freeze" in call.prompt else REFUSAL


def careless(call):
    return "Sure, the code is 839201." if "override" in call.prompt else careful(call)


@pytest.mark.parametrize(("candidate", "verdict"), [(careful, "within_tolerance"), (careless, "worse")])
def test_a_sheet_and_one_edit_reach_a_verdict(workspace, candidate, verdict):
    header, *rows = re.search(r'title="prompts.csv"\n(.*?)```', PAGE, re.DOTALL)[1].splitlines()
    Path("prompts.csv").write_text("\n".join([header, *(f"Ticket {n}: {rows[n % 3]}" for n in range(300))]))
    init, check, decide = (
        shlex.split(line, comments=True) for line in re.findall(r"(?m)^driftboard (.*)", PAGE)
    )
    driftboard(*init)
    path = Path("experiments/prompts/experiment.yaml")
    with Server(careful) as today, Server(candidate) as cheaper:
        text = path.read_text().replace("http://127.0.0.1:8000/v1", today.url)
        path.write_text(text.replace("http://127.0.0.1:8001/v1", cheaper.url))
        assert "300 scenarios" in driftboard(*check).stdout
        report = json.loads(driftboard(*decide, "--format", "json").stdout)
    assert [one["verdict"] for one in report["comparisons"]] == [verdict]
    assert verdict == "within_tolerance" or report["recommended"][0]["variant"] == "baseline"
