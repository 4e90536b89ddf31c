"""The one setting that says where the workflows install driftboard from."""

import json
import re
from importlib.metadata import distributions
from pathlib import Path, PurePosixPath
from urllib.parse import SplitResult, urlsplit

from driftboard.core.errors import Refusal

SOURCE_FILE = Path(".github/driftboard-source.txt")
EXAMPLE = "git+https://HOST/OWNER/driftboard@COMMIT"
_SETTING = re.compile(rb"^(driftboard *@|\.)", re.MULTILINE)  # what the workflows look for
_ARCHIVES = (".whl", ".tar.gz", ".zip")
_SCHEME = re.compile(r"https?|(git|hg|svn|bzr)\+(https?|ssh|git)")
_LOCAL_HOST = re.compile(r"(.*\.)?localhost|127\.[\d.]+|0\.0\.0\.0|::1")


def has_source(workspace: Path) -> bool:
    path = workspace / SOURCE_FILE
    return path.is_file() and _SETTING.search(path.read_bytes()) is not None


def requirement(source: str) -> str:
    """The line for pip that installs from an address, or from an archive that the repository holds."""
    source = re.sub(r"^driftboard *@ *", "", source.strip())
    if re.fullmatch(r"\w[\w.+/-]*", path := source.removeprefix("./")) and path.endswith(_ARCHIVES):
        if ".." not in PurePosixPath(path).parts:
            return f"./{path}"
    elif address := _remote_address(source):
        is_repository = "+" not in address.scheme and not address.path.endswith(_ARCHIVES)
        return f"driftboard @ {'git+' if is_repository else ''}{address.geturl()}"
    raise Refusal(
        f"--install-from: give an address that a runner can reach, with no query, such as {EXAMPLE}, or the "
        "relative path of a wheel in the repository. driftboard is not on PyPI, so a name will not do."
    )


def installed_requirement() -> str | None:
    """The line for this very installation, if it came from another machine."""
    records = (found.read_text("direct_url.json") for found in distributions(name="driftboard"))
    origin = json.loads(next(filter(None, records), "{}"))
    url, fragment = origin.get("url", ""), []
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    elif sha256 := origin.get("archive_info", {}).get("hashes", {}).get("sha256"):
        fragment.append(f"sha256={sha256}")
    if subdirectory := origin.get("subdirectory"):
        fragment.append(f"subdirectory={subdirectory}")
    address = _remote_address(f"{url}#{'&'.join(fragment)}")
    return f"driftboard @ {address.geturl()}" if address else None


def _remote_address(url: str) -> SplitResult | None:
    """Without its credentials. One with a query is passed over, since that may be a token."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    if not re.fullmatch(r"[!-~]+", url) or not _SCHEME.fullmatch(parts.scheme) or parts.query:
        return None
    if not parts.hostname or _LOCAL_HOST.fullmatch(parts.hostname):
        return None
    user = "git@" if parts.scheme.endswith("ssh") and parts.username == "git" else ""
    return parts._replace(netloc=user + parts.netloc.rpartition("@")[2])
