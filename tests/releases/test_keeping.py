from pathlib import Path

import pytest

from driftboard import Refusal, export, release
from driftboard.releases import open_release, unreleased
from driftboard.releases.current import notes_on_publishing
from support.commands import edit_yaml
from support.published import contents, published


@pytest.fixture(autouse=True)
def first_release(workspace):
    published("a")
    release("v1")


def test_unpublishing_says_which_releases_still_hold_the_experiment(workspace):
    release("v2")
    release("v2", withdraw=True)
    edit_yaml(Path("experiments/a/experiment.yaml"), publish=False)
    published("b", publish=False)

    held, never = map(str, unreleased(workspace).left_out)

    assert held.endswith("It stays in what was released before (v1), until that is withdrawn.")
    assert never == "Left out experiments/b: it does not say `publish: true`."
    assert list(notes_on_publishing(workspace, open_release(workspace, "v1"))) == [
        "experiments/a no longer says `publish: true`, but is part of v1, which never changes.",
        "Left out experiments/b: v1 was not made of it.",
    ]


@pytest.mark.parametrize("output", ["releases/new", "releases/v1/dataset", "experiments/../releases/new"])
def test_nothing_is_exported_into_releases(output):
    before = contents("releases")
    with pytest.raises(Refusal, match="--output: releases/ holds releases"):
        export("experiments/a", output=output)
    assert contents("releases") == before


def test_a_stray_folder_is_named_with_its_remedy():
    Path("releases/notes").mkdir()
    Path("releases/notes/plan.md").touch()
    with pytest.raises(Refusal, match=r"releases/notes/release.json is missing.*move it out of releases/"):
        release("v2")
