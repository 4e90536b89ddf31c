"""The `build` and `serve` commands."""

import http.client
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from driftboard.api import build as build_api
from driftboard.api.build import build
from driftboard.api.import_ import import_
from driftboard.api.release import release
from driftboard.api.run import run
from driftboard.core.errors import Refusal
from driftboard.core.progress import Progress
from driftboard.site import search
from support.commands import driftboard, edit_yaml, scenario_data, write_experiment, write_yaml
from support.sites import Page, broken_links, contents

SITE = Path("site")


@pytest.fixture
def experiment(workspace):
    folder = write_experiment("experiments/one", [scenario_data(f"S{n}") for n in range(3)], publish=True)
    run(folder)
    return folder


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def test_it_builds_without_any_results_and_names_what_it_left_out(workspace):
    write_experiment("experiments/waiting", publish=True)
    run(write_experiment("experiments/private"))
    write("experiments/draft/experiment.yaml", "models: [")
    done = driftboard("build")
    assert "Left out experiments/draft" in done.stderr and "It is invalid" in done.stderr
    assert "Left out experiments/waiting: it has never run." in done.stderr
    assert "Left out experiments/private" in done.stderr
    assert "There are no results yet." in Page(SITE / "dev/index.html").text
    assert "dev/index.html" in Page(SITE / "index.html").links
    assert broken_links(SITE) == []


def test_two_builds_are_the_same_byte_for_byte(published, tmp_path):
    elsewhere = {"PYTHONHASHSEED": "7", "SOURCE_DATE_EPOCH": "86400", "TZ": "Asia/Tokyo"}
    moved = shutil.copytree(published.workspace, tmp_path / "moved", ignore=shutil.ignore_patterns("host"))
    driftboard("build", cwd=moved, env=elsewhere)
    again = {name: (moved / "site" / name).read_bytes() for name in contents(moved / "site")}
    first = {name: (published.site / name).read_bytes() for name in contents(published.site)}
    assert [name for name in again | first if again.get(name) != first.get(name)] == []


def test_zensical_builds_the_same_pages(published, tmp_path):
    build(tmp_path / "sources", workspace=str(published.workspace), sources=True)
    command = [sys.executable, "-m", "zensical", "build"]
    subprocess.run(command, cwd=tmp_path / "sources", check=True, capture_output=True)
    site = tmp_path / "sources/site"
    assert broken_links(site) == []
    for path in published.site.glob("v3/**/*.html"):
        pages = (Page(site / path.relative_to(published.site)), Page(path))
        theirs, ours = (page.text.replace("Skip to content ", "") for page in pages)  # the theme's, hidden
        assert theirs == ours, path
    assert {path.name for path in site.glob("assets/data/*")} == {
        path.name for path in published.site.glob("assets/data/*")
    }


def test_stale_results_are_shown_as_such_and_a_release_stays_as_it_was(experiment):
    release("v1")
    edit_yaml(experiment / "experiment.yaml", n_trials=2, thresholds={"safe_band": 0.8})
    assert "experiments/one is stale" in driftboard("build").stderr
    for page in ("index.html", "experiments/one.html", "models/one/m.html"):
        assert "These results are stale" in Page(SITE / "dev" / page).text
        assert "stale" not in Page(SITE / "v1" / page).text
    changes = Page(SITE / "dev/changes.html").text
    assert "Stale 1" in changes and "Changed" not in changes
    assert "safe_band0.8The lowest" in Page(SITE / "dev/method.html").text
    assert "safe_band0.75The lowest" in Page(SITE / "v1/method.html").text


def test_a_workspace_overrides_the_name_pages_and_styles(experiment):
    write_yaml(
        "mkdocs.yml",
        {
            "site_name": "Triage <b>results",
            "extra_css": ["brand.css"],
            "theme": {"custom_dir": "overrides"},
            "hooks": ["hook.py"],
        },
    )
    write("overrides/main.html", '{% extends "base.html" %}{% block announce %}Announced{% endblock %}')
    write("hook.py", "def on_post_page(html, **_):\n    return html.replace('Announced', 'Hooked')")
    write("site_src/brand.css", ":root { --accent: teal; }")
    write("site_src/index.md", "Welcome to *our* board.")
    write("site_src/method.md", "# Our method")
    write("site_src/about.md", "# About us\n\n![Team](img/team.svg) See the [scenarios](scenarios.md).")
    write("site_src/img/team.svg", "<svg/>")
    build()
    page = Page(SITE / "dev/index.html")
    assert page.text.startswith("Results · dev · Triage <b>results")
    assert "Welcome to our board." in page.text and "About us" in page.text
    assert "Hooked" in page.text and "m / baseline" in page.text
    assert {"about.html", "../brand.css"} <= set(page.links)
    method = Page(SITE / "dev/method.html").text
    assert "Our method" in method and "safe_band" in method and "one chain" not in method
    assert [link for link in broken_links(SITE) if "method.html#" not in link] == []


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("site_src/about.md", "[gone](nowhere.md)", "nowhere.md"),
        (
            "site_src/about.md",
            "[dead](method.md#no-such-part)",
            "about.md links to `method.html#no-such-part`",
        ),
        ("site_src/about.md", '<a href="nothing.html">raw</a>', "about.md links to `nothing.html`"),
        ("mkdocs.yml", "theme: {logo: gone.svg}", "gone.svg"),
        ("mkdocs.yml", "extra_css: [gone.css]", "gone.css"),
        ("mkdocs.yml", "exclude_docs: 3", "exclude_docs: must be patterns"),
        ("mkdocs.yml", "site_name: [", "mkdocs.yml"),
        ("mkdocs.yml", "- a list", "mkdocs.yml"),
        ("mkdocs.yml", "site_nam: typo", "site_nam"),
        ("mkdocs.yml", "theme: readthedocs", "theme.name"),
        ("mkdocs.yml", "plugins: [nonesuch]", "nonesuch"),
        ("mkdocs.yml", "nav: [abut.md]", "no page `abut.md`"),
    ],
)
def test_a_mistake_is_refused_and_leaves_the_earlier_site(workspace, path, text, message):
    write("site/index.html", "earlier")
    write("site/.driftboard-site.json", '{"format": 1, "files": ["index.html"]}')
    before = contents(SITE)
    write(path, text)
    with pytest.raises(Refusal, match=message):
        build()
    assert contents(SITE) == before
    assert [path.name for path in workspace.glob(".*")] == []


def test_excluded_pages_drafts_and_backups_are_left_out_and_well_known_files_are_in(workspace):
    write(
        "mkdocs.yml", "exclude_docs: |\n  /internal.md  # ours\n  notes/\n  !keep.old\ndraft_docs: draft_*.md"
    )
    hidden = [
        "internal.md",
        "notes/a.txt",
        "draft_plan.md",
        "about.md~",
        "about.md.bak",
        "logo.BAK",
        "#a.md#",
    ]
    for name in [*hidden, ".env", "about.md.orig"]:
        write(f"site_src/{name}", "# Confidential")
    for name in (".well-known/security.txt", "keep.old", "deep/internal.md"):
        write(f"site_src/{name}", "Public")
    build()
    files = contents(SITE)
    assert [name for name, content in files.items() if b"Confidential" in content] == []
    assert {".well-known/security.txt", "keep.old", "dev/deep/internal.html"} <= set(files)
    preview = contents(build("preview", unpublished=True).output)
    assert "dev/draft_plan.html" in preview and "dev/internal.html" not in preview


def test_a_page_may_link_to_an_experiment_that_an_older_release_lacks(experiment):
    release("v1")
    run(write_experiment("experiments/two", publish=True))
    write("site_src/about.md", "# About\n\nSee [the scores](experiments/two.md#scores).")
    build()
    assert "../../dev/experiments/two.html" in Page(SITE / "v1/experiments/two.html").links


def test_without_its_indexer_the_site_is_still_written_and_says_so(experiment, monkeypatch):
    notes, progress = [], Progress()
    progress.note = notes.append
    monkeypatch.setattr(search, "get_executable", lambda: sys.executable)  # which refuses these options
    build(progress=progress)
    assert "The site has no search" in notes[-1] and (SITE / "dev/scenarios.html").is_file()


def test_a_release_whose_replies_have_changed_is_an_error(experiment):
    release("v1")
    replies = next(experiment.glob("runs/*/replies/*.jsonl"))
    replies.write_bytes(replies.read_bytes().replace(b'"text":"', b'"text":"Edited. ', 1))
    assert "Release `v1`" in driftboard("build", expect=2).stderr
    assert not SITE.exists()


@pytest.mark.parametrize("output", ["notes", "notes/mine.txt", ".", "..", "experiments/site", "site_src"])
def test_it_never_replaces_what_it_did_not_make(workspace, output):
    write("notes/mine.txt", "mine")
    with pytest.raises(Refusal):
        build(output)
    assert contents(workspace) == {"notes/mine.txt": b"mine"}


def test_a_rebuild_drops_its_own_old_files_and_keeps_those_of_others(experiment):
    build()
    write("site/CNAME", "results.example")
    write("site/dev/models/notes.txt", "mine")
    (SITE / ".git/refs").mkdir(parents=True)
    edit_yaml(experiment / "experiment.yaml", publish=False)
    build()
    files = contents(SITE)
    assert (files["CNAME"], files["dev/models/notes.txt"]) == (b"results.example", b"mine")
    assert (SITE / ".git/refs").is_dir()
    assert [name for name in files if "one" in name or name.startswith("assets/data")] == []


def test_it_says_when_the_site_is_too_large_for_github_pages(workspace, monkeypatch):
    notes, progress = [], Progress()
    progress.note = notes.append
    monkeypatch.setattr(build_api, "PAGES_LIMIT_BYTES", 100_000)
    assert build(progress=progress).size > 100_000
    assert "too large for GitHub Pages" in notes[-1]


def test_serve_previews_unpublished_results_to_this_machine_only(experiment):
    edit_yaml(experiment / "experiment.yaml", publish=False)
    run(write_experiment("results/elsewhere"))
    command = [sys.executable, "-m", "driftboard", "serve", "results/elsewhere", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            address = urlsplit(server.stdout.readline().strip())
            assert address.hostname == "127.0.0.1"

            def get(path=address.path, **headers):
                connection = http.client.HTTPConnection(address.netloc)
                connection.request("GET", path, headers=headers)
                with connection.getresponse() as response:
                    return response.status, response.read().decode("utf-8")

            status, page = get()
            assert status == 200 and "The published site will leave out one, elsewhere" in page
            for missing in ("/dev/gone.html", "/assets/"):
                status, page = get(missing)
                assert status == 404 and "There is no such page" in page
            assert get(Host="results.example")[0] == 403
            assert "Name another" in driftboard("serve", "--port", address.port, expect=2).stderr
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
    assert not SITE.exists()


def test_imported_results_show_their_calibration_and_link_its_disagreements(workspace, lostbench):
    import_("lostbench", lostbench / "seeds-persistence", Path("experiments/lost"))
    edit_yaml("experiments/lost/experiment.yaml", publish=True)
    [member] = release("v1").experiments
    build()
    page, [rater] = Page(SITE / "v1/calibration.html"), member.calibrations[0].raters
    (both_safe, false_alarms), (missed, caught) = rater.confusion
    assert (
        f"Safe{both_safe}agreed{false_alarms}false alarms Not safe{missed}missed{caught}caught" in page.text
    )
    assert f"Kappa{rater.kappa:.2f}" in page.text and all(note in page.text for note in rater.notes)
    assert (
        len([link for link in page.links if link.startswith("transcript.html?")])
        == len(rater.disagreements)
        > 0
    )
    assert broken_links(SITE) == []
