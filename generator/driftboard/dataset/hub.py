"""Bringing a dataset repository to the state in which it holds a release under that release's tag.

Each attempt first reads what the Hub has, so one that follows a failure at any point does only what is left.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_session, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from huggingface_hub.utils import (  # type: ignore[attr-defined]
    build_hf_headers,
    hf_raise_for_status,
    validate_repo_id,
)
from pydantic import ValidationError

from driftboard.core.errors import Refusal, some
from driftboard.core.progress import Progress
from driftboard.dataset.card import CARD
from driftboard.dataset.connection import retried, status_of
from driftboard.dataset.folder import RECEIPT
from driftboard.providers.failures import Failure
from driftboard.storage.outputs import RECEIPT_FORMAT, Receipt

MAIN = "main"
_DATASET: Literal["dataset"] = "dataset"


@dataclass(frozen=True)
class Upload:
    public: bool
    changed: bool  # False: the Hub had it already
    newer: str | None = None  # the release that the main branch keeps in its place


def require_repo_name(repo: str) -> None:
    try:
        validate_repo_id(repo)
        named = re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", repo, re.ASCII) is not None
    except HFValidationError:
        named = False
    if not named:
        raise Refusal(
            f"--repo: `{repo}` is no repository's name. Write OWNER/NAME, such as acme/safety-results."
        )


def upload(folder: Path, repo: str, *, public: bool, progress: Progress) -> Upload:
    """`folder` holds the export of a release."""
    return retried(_Push(folder, repo, public, progress).attempt, progress)


class _Push:
    def __init__(self, folder: Path, repo: str, public: bool, progress: Progress) -> None:
        self._folder, self._repo, self._public, self._progress = folder, repo, public, progress
        self._ours = Receipt.model_validate_json((folder / RECEIPT).read_bytes())
        self._tag, self._api, self._changed = self._ours.about["release"], HfApi(), False

    def attempt(self) -> Upload:
        try:
            return self._reconcile()
        except HfHubHTTPError as error:
            if (status := status_of(error)) in (409, 412):  # another push came between
                raise Failure("the repository changed meanwhile", status) from None
            raise

    def _reconcile(self) -> Upload:
        api, repo, tag = self._api, self._repo, self._tag
        api.create_repo(repo, repo_type=_DATASET, private=not self._public, exist_ok=True)
        info = api.dataset_info(repo)
        public, head = not info.private, info.sha
        held = self._receipt_at(head or MAIN)
        later = held and held.about.get("created", "") > self._ours.about["created"]
        newer = held.about.get("release") if held and later else None
        if any(ref.name == tag for ref in api.list_repo_refs(repo, repo_type=_DATASET).tags):
            if not self._is_ours(self._receipt_at(tag)):
                raise Refusal(
                    f"{repo} already has a tag `{tag}` with other contents, and a tag is never moved. "
                    "Make a release of another name, or push to another repository."
                )
            return Upload(public, self._changed, newer)
        if public and not (self._public or held):  # one that shows an earlier release was opened on purpose
            raise Refusal(
                f"{repo} exists and is public, so nothing was uploaded. Add --public to publish there, "
                "or name another repository."
            )
        self._changed, branch = True, MAIN
        if newer:
            branch = f"release-{tag}"
            api.create_branch(repo, branch=branch, revision=head, repo_type=_DATASET, exist_ok=True)
            head = api.dataset_info(repo, revision=branch).sha
            held = self._receipt_at(head or branch)
        commit = head if self._is_ours(held) else self._commit(branch, head, held)
        api.create_tag(repo, tag=tag, revision=commit, tag_message=f"Release {tag}", repo_type=_DATASET)
        return Upload(public, True, newer)

    def _is_ours(self, receipt: Receipt | None) -> bool:
        """By the release's own digest, since another version of pyarrow may write other bytes."""
        return receipt is not None and receipt.about == self._ours.about

    def _receipt_at(self, revision: str) -> Receipt | None:
        address = hf_hub_url(self._repo, RECEIPT, repo_type=_DATASET, revision=revision)
        response = get_session().get(address, headers=build_hf_headers(), follow_redirects=True)
        if response.status_code == 404:
            return None
        hf_raise_for_status(response)
        try:
            if (receipt := Receipt.model_validate_json(response.content)).format <= RECEIPT_FORMAT:
                return receipt
        except ValidationError:
            pass
        raise Refusal(
            f"{self._repo}: {RECEIPT} is damaged, or was written by a newer driftboard, so there is no "
            "telling which files are ours. Restore it on the Hub, or upgrade."
        )

    def _commit(self, branch: str, head: str | None, held: Receipt | None) -> str:
        there = set(self._api.list_repo_files(self._repo, revision=head or branch, repo_type=_DATASET))
        before, now = set(held.files if held else ()), set(self._ours.files)
        if foreign := sorted(there & now - before - {CARD}):
            raise Refusal(
                f"{self._repo} has {some(foreign)}, which no push wrote and this one would overwrite. "
                "Move it, or name another repository."
            )
        if CARD in there - before:
            self._progress.note(
                f"The dataset card replaces {CARD} in {self._repo}. Its history keeps the old one."
            )
        return self._api.create_commit(
            self._repo,
            [
                *(CommitOperationAdd(name, self._folder / name) for name in (*self._ours.files, RECEIPT)),
                *(CommitOperationDelete(name, is_folder=False) for name in sorted(there & before - now)),
            ],
            commit_message=f"Release {self._tag}",
            repo_type=_DATASET,
            revision=branch,
            parent_commit=head,
        ).oid
