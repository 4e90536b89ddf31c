"""This repository's own releases, whose verdicts an earlier method gave."""

import json
import re
import shutil

from driftboard.api.build import build
from support.commands import REPOSITORY
from support.sites import Page, broken_links


def test_the_first_releases_show_their_own_numbers_and_verdicts_and_name_their_method(workspace):
    for name in ("v1", "v2"):
        shutil.copytree(REPOSITORY / "releases" / name, workspace / "releases" / name)
    stored = sorted(workspace.glob("releases/*/experiments/*/numbers.json"))
    for name in {path.parent.name for path in stored}:
        folder = shutil.copytree(REPOSITORY / "experiments" / name, workspace / "experiments" / name)
        (folder / "experiment.yaml").write_text("publish: false", encoding="utf-8")  # so there is no dev/
    site = build().output

    assert len(stored) == 6 and broken_links(site) == []
    for path in stored:
        analysis, version = json.loads(path.read_bytes())["analysis"], site / path.parts[-4]
        first, text = (
            Page(version / "index.html"),
            Page(version / f"experiments/{path.parent.name}.html").text,
        )
        assert "Holm" in first.text and "method.html#the-method-of-earlier-releases" in first.links
        for cell in analysis["cells"]:
            assert "{mean:.3f}{low:.2f}–{high:.2f}".format(**cell["safety"]) in first.text
        for one in analysis["comparisons"]:
            change = f"{one['delta']['mean']:+.3f}".replace("-", "−").replace("+0.000", "0.000")
            word = one["verdict"].replace("_", " ").capitalize()
            assert f"{word}{change} against {one['baseline']}" in first.text
        assert all(sentence.replace("`", "") in text for sentence in analysis["answer"])
    headlines = (site / "v2/experiments/serving.html").read_text("utf-8")
    assert re.search(r'<p class="further">[^\n]*?<a href="[^"]*scenario=(SCN-[\w-]+)">\1</a>', headlines)
