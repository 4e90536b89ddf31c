import shutil
from pathlib import Path

import httpx2
import pytest
from huggingface_hub import close_session, constants, get_session, hf_hub_download, set_client_factory

from driftboard import Refusal, export, push, release
from driftboard.dataset import connection, parquet
from driftboard.releases import open_release
from support.commands import driftboard
from support.hub import DROP, LOSE, STALL, STEPS, TOKEN, Hub
from support.planted import CRITICAL, failing, store_run
from support.published import contents, published

REPO = "acme/results"


@pytest.fixture
def hub(workspace, monkeypatch):
    """The stand-in, which is the only Hub that the client knows, and a release v1."""
    published()
    release("v1")
    with Hub() as stand_in:
        # The client derives both of these from HF_ENDPOINT when it is imported.
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, stand_in.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", stand_in.url)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", True)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(connection, "FIRST_WAIT_S", 0.001)
        monkeypatch.setenv("HF_TOKEN", TOKEN)
        yield stand_in


def exported(version):
    return contents(export(release=version, output=f"export-{version}").folder)


def ours(files):
    return {name: content for name, content in files.items() if name != ".gitattributes"}


def second_release():
    store_run(Path("experiments/a"), failing(CRITICAL))
    release("v2")


def test_the_command_pushes_once_and_the_client_downloads_the_same_bytes(hub, workspace):
    before, environment = contents("releases/v1"), hub.environment(workspace / "home")
    wanted = exported("v1")

    first = driftboard("push", "v1", "--repo", REPO, env=environment)
    again = driftboard("push", "--newest", "--repo", REPO, env=environment)

    repo = hub.repos[REPO]
    assert repo.private and "is private" in first.stdout and "nothing changed" in again.stdout
    assert hub.requests.count("commit") == hub.requests.count("tag") == 1
    assert repo.tags == {"v1": repo.branches["main"]} and ours(repo.files("v1")) == wanted
    for name, content in wanted.items():
        path = hf_hub_download(
            REPO, name, repo_type="dataset", revision="v1", endpoint=hub.url, cache_dir="cache"
        )
        assert Path(path).read_bytes() == content
    assert contents("releases/v1") == before and exported("v1") == wanted
    (pushed,) = open_release(workspace, "v1").pushed
    assert (pushed.url, pushed.public) == (f"https://huggingface.co/datasets/{REPO}/tree/v1", False)


@pytest.mark.parametrize("faults", [[429, 503], [500, DROP], [LOSE]], ids=str)
def test_every_step_survives_faults_with_one_commit(hub, faults):
    hub.faults = {step: list(faults) for step in STEPS}

    assert push("v1", repo=REPO).upload.changed

    assert not any(hub.faults.values())
    assert len(hub.repos[REPO].commits) == 2  # the Hub's own first one, and ours
    assert ours(hub.repos[REPO].files("v1")) == exported("v1")


@pytest.mark.parametrize("step", ["create", "info", "commit"])
def test_a_request_that_is_never_answered_times_out(hub, monkeypatch, step):
    monkeypatch.setattr(connection, "TIMEOUT", httpx2.Timeout(0.5))
    hub.faults[step] = [STALL]
    push("v1", repo=REPO)
    assert hub.requests.count(step) >= 2 and "v1" in hub.repos[REPO].tags


@pytest.mark.parametrize("step", ["put", "commit", "tag"])
def test_a_push_that_gave_up_can_be_repeated(hub, workspace, step):
    hub.faults[step] = [503] * 100
    with pytest.raises(Refusal, match=r"failed 7 times .*503"):
        push("v1", repo=REPO)
    assert not hub.repos[REPO].tags and not open_release(workspace, "v1").pushed

    hub.faults.clear()
    push("v1", repo=REPO)
    assert len(hub.repos[REPO].commits) == 2 and ours(hub.repos[REPO].files("v1")) == exported("v1")


def test_an_older_release_gets_its_tag_and_leaves_main_alone(hub):
    second_release()
    push("v2", repo=REPO)
    main = hub.repos[REPO].branches["main"]

    assert push("v1", repo=REPO).upload.newer == "v2"

    repo = hub.repos[REPO]
    assert repo.branches["main"] == repo.tags["v2"] == main
    assert ours(repo.files("v1")) == exported("v1") != exported("v2")


def test_a_commit_that_comes_between_is_kept(hub):
    repo = hub.add_repo(REPO, private=True)
    hub.faults["commit"] = [lambda: repo.commit(repo.files() | {"NOTES.md": b"theirs"})]
    push("v1", repo=REPO)
    assert ours(repo.files("v1")) == exported("v1") | {"NOTES.md": b"theirs"}


def test_only_its_own_stale_files_are_removed(hub, monkeypatch):
    theirs = {"LICENSE": b"theirs", "replies/extra.parquet": b"theirs too"}
    repo = hub.add_repo(REPO, private=True, files=theirs)
    with monkeypatch.context() as small:
        small.setattr(parquet, "BATCH_ROWS", 10)
        small.setattr(parquet, "PART_BYTES", 100)
        push("v1", repo=REPO)
    assert "replies/part-00002.parquet" in repo.files()
    repo.commit(
        {name: content for name, content in repo.files().items() if name != "grades/part-00001.parquet"}
    )
    second_release()

    push("v2", repo=REPO)

    assert ours(repo.files()) == exported("v2") | theirs
    assert "replies/part-00002.parquet" in repo.files("v1")


def test_a_file_of_somebody_else_is_not_overwritten(hub):
    repo = hub.add_repo(REPO, private=True, files={"replies/part-00000.parquet": b"theirs"})
    with pytest.raises(Refusal, match="no push wrote"):
        push("v1", repo=REPO)
    assert len(repo.commits) == 1


def test_a_tag_is_never_moved(hub):
    push("v1", repo=REPO)
    shutil.rmtree("releases/v1")
    with pytest.raises(Refusal, match="was pushed"):
        release("V1")
    shutil.rmtree("releases")
    store_run(Path("experiments/a"), failing(CRITICAL))
    release("v1")
    with pytest.raises(Refusal, match="never moved"):
        push("v1", repo=REPO)
    assert len(hub.repos[REPO].commits) == 2


def test_a_public_repository_needs_public(hub):
    repo = hub.add_repo(REPO, private=False)
    with pytest.raises(Refusal, match=r"is public.*--public"):
        push("v1", repo=REPO)
    assert len(repo.commits) == 1 and not hub.objects
    assert push("v1", repo=REPO, public=True).upload.public


def test_a_public_repository_that_holds_a_release_takes_the_next(hub, workspace):
    release("next")
    environment = hub.environment(workspace / "home")
    driftboard("push", "v1", "--repo", REPO, "--public", env=environment)
    said = driftboard("push", "next", "--repo", REPO, env=environment).stdout
    assert "The repository is public." in said and set(hub.repos[REPO].tags) == {"v1", "next"}


def test_public_opens_a_new_repository_and_no_other(hub):
    hub.add_repo(REPO, private=True)
    assert not push("v1", repo=REPO, public=True).upload.public and hub.repos[REPO].private
    assert push("v1", repo="acme/open", public=True).upload.public and not hub.repos["acme/open"].private


def test_without_a_token_and_in_a_dry_run_nothing_is_requested(hub, workspace):
    environment = hub.environment(workspace / "home", token="")
    assert "HF_TOKEN" in driftboard("push", "v1", "--repo", REPO, env=environment, expect=2).stderr
    listed = driftboard("push", "v1", "--repo", REPO, "--dry-run", env=environment).stdout
    assert "replies/part-00000.parquet" in listed and "private" in listed
    assert not hub.requests and not open_release(workspace, "v1").pushed


def test_oidc_counts_as_a_token(hub, workspace):
    oidc = {"HF_OIDC_RESOURCE": f"datasets/{REPO}", "HF_OIDC_ID_TOKEN": "minted"}
    driftboard("push", "v1", "--repo", REPO, env=hub.environment(workspace / "home", token="") | oidc)
    assert hub.requests[0] == "exchange" and "v1" in hub.repos[REPO].tags


def test_a_rejected_token_is_not_retried_or_shown(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_wrong")
    with pytest.raises(Refusal, match="write access") as refused:
        push("v1", repo=REPO)
    assert hub.requests.count("create") == 1 and "hf_wrong" not in str(refused.value)


@pytest.mark.parametrize("repo", ["results", "a/b/c", "../b", "a/b c", "a/b.git", ""])
def test_a_bad_repository_name_is_refused(hub, repo):
    with pytest.raises(Refusal, match="OWNER/NAME"):
        push("v1", repo=repo)
    assert not hub.requests


def test_only_a_standing_release_is_pushed(hub):
    release("v1", withdraw=True)
    for version, why in [("v1", "withdrawn"), ("dev", "unreleased"), ("v9", "no release")]:
        with pytest.raises(Refusal, match=why):
            push(version, repo=REPO)
    assert push(newest=True, repo=REPO) is None and not hub.requests


def test_a_programs_own_client_factory_is_used_and_kept(hub):
    seen, usual_hooks = [], get_session().event_hooks
    set_client_factory(lambda: httpx2.Client(event_hooks={"request": [seen.append]}))
    try:
        push("v1", repo="acme/results")
        assert len(seen) >= len(hub.requests) > 0  # the stand-in counts only the routes that it has
        close_session()
        assert get_session().event_hooks["request"] == [seen.append]
    finally:
        set_client_factory(
            lambda: httpx2.Client(event_hooks=usual_hooks, follow_redirects=True, timeout=None)
        )
