"""The MkDocs project behind a site: the package's defaults, the workspace's overrides, and the build."""

import logging
import os
import shutil
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from mkdocs.exceptions import MkDocsException
from mkdocs.utils.yaml import yaml_load

from driftboard.core.errors import Refusal, some
from driftboard.site.link_check import dead_links
from driftboard.storage.files import shown, write_atomically

CONFIG = "mkdocs.yml"
WELL_KNOWN = ".well-known"
TEMPLATES = Path(str(files("driftboard.templates"))) / "site"


class Project:
    """A folder that MkDocs, or Zensical, builds as it stands."""

    def __init__(self, folder: Path, workspace: Path, *, drafts: bool = False) -> None:
        self.folder, self.docs, self.workspace = folder, folder / "docs", workspace
        self.docs.mkdir(parents=True)
        own = _read_config(workspace / CONFIG) if (workspace / CONFIG).is_file() else {}
        config = _merged(_read_config(TEMPLATES / CONFIG), own)
        self.nav: Any = config.pop("nav", None)
        self.repo_url, self.site_url = (str(config.get(key) or "") for key in ("repo_url", "site_url"))
        # MkDocs would match these against the project's paths, where each page lies in a version's folder.
        excluded, drafted = _patterns(config, "exclude_docs"), _patterns(config, "draft_docs")
        self.excluded = excluded if drafts else drafted + excluded
        shutil.copytree(TEMPLATES / "theme", folder / "theme", copy_function=shutil.copyfile)
        if overrides := config["theme"].get("custom_dir"):
            if not (workspace / str(overrides)).is_dir():
                raise Refusal(f"{CONFIG}: theme.custom_dir: there is no folder `{overrides}`.")
            shutil.copytree(workspace / str(overrides), folder / "theme", dirs_exist_ok=True)
        if config["theme"]["name"] != "material":
            raise Refusal(f"{CONFIG}: theme.name: the site's pages need `material`. Remove the line.")
        if isinstance(hooks := config.get("hooks"), list):
            config["hooks"] = [os.path.abspath(workspace / str(hook)) for hook in hooks]
        script = (TEMPLATES / "not_found.js").read_text(encoding="utf-8")
        fixed = {
            "docs_dir": "docs",
            "site_dir": "site",
            "use_directory_urls": False,  # so that links work from a disk and on any static host
            "nav": ["index.md"],  # the pages carry their own navigation
            "theme": {"custom_dir": "theme"},
            "exclude_docs": f"!/{WELL_KNOWN}/",
            "extra": {
                "own_theme": bool(overrides),
                "not_found": {
                    "script": script,
                    "sha256": b64encode(sha256(script.encode()).digest()).decode(),
                },
            },
        }
        write_atomically(folder / CONFIG, yaml.dump(_merged(config, fixed), allow_unicode=True))

    def write(self, path: str, content: str | bytes) -> None:
        (self.docs / path).parent.mkdir(parents=True, exist_ok=True)
        (self.docs / path).write_bytes(content.encode("utf-8") if isinstance(content, str) else content)

    def write_page(self, path: str, meta: dict[str, Any], markdown: str = "") -> None:
        """Generated HTML travels in the front matter, which the theme prints and Markdown never reads."""
        front = yaml.dump(meta, Dumper=yaml.CSafeDumper, allow_unicode=True, width=2**30)
        self.write(path.removesuffix(".html") + ".md", f"---\n{front}---\n\n{markdown}")

    def build(self, output: Path, versions: Sequence[str], written: Sequence[str]) -> None:
        """Any warning stops it, as does a dead link on a `written` page of these versions."""
        os.environ["NO_MKDOCS_2_WARNING"] = "1"
        from jinja2 import TemplateError
        from mkdocs.commands.build import build
        from mkdocs.config import load_config

        with _warnings() as problems:
            try:
                build(load_config(str(self.folder / CONFIG), site_dir=str(output), strict=True))
            except (MkDocsException, TemplateError) as error:
                problems.extend([] if problems else [str(error)])
        if problems := problems or list(dead_links(output.resolve(), versions, written)):
            raise Refusal(
                f"{CONFIG} or site_src/: {some(dict.fromkeys(problems), most=3)} "
                "Mend it and build again; the earlier site is untouched."
            )
        # The pages load none of Material's scripts, and the compressed sitemap holds the day of the build.
        shutil.rmtree(output / "assets/javascripts/lunr", ignore_errors=True)
        for pattern in ("javascripts/bundle.*.min.js*", "javascripts/workers/search.*.min.js*"):
            for unused in (output / "assets").glob(pattern):
                unused.unlink()
        for folder in ("assets/javascripts/workers", "assets/javascripts"):
            if (output / folder).is_dir() and not any((output / folder).iterdir()):
                (output / folder).rmdir()
        (output / "sitemap.xml.gz").unlink(missing_ok=True)
        (output / ".nojekyll").touch()


def _read_config(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            config = yaml_load(file)
    except (MkDocsException, TypeError, AttributeError) as error:
        raise Refusal(f"{shown(path)}: {' '.join(str(error).split())}") from None
    if not isinstance(config, dict):
        raise Refusal(f"{shown(path)}: must be a mapping of keys to values, such as `site_name: My results`.")
    if isinstance(config.get("theme"), str):
        config["theme"] = {"name": config["theme"]}
    for key in ("theme", "extra"):
        if not isinstance(config.get(key) or {}, dict):
            raise Refusal(f"{shown(path)}: {key}: must be a mapping of keys to values.")
    return config


def _patterns(config: dict[str, Any], key: str) -> list[str]:
    value = config.pop(key, "")
    lines = value.splitlines() if isinstance(value, str) else value
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise Refusal(f"{CONFIG}: {key}: must be patterns as in a .gitignore, one on each line.")
    # As in MkDocs, a line may end in a comment.
    return [line.partition(" #")[0].strip() for line in lines]


def _merged(defaults: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    merged = dict(defaults)
    for key, value in overrides.items():
        if isinstance(value, dict) and isinstance(merged.get(key), dict):
            merged[key] = _merged(merged[key], value)
        elif key == "markdown_extensions" and isinstance(value, list):
            merged[key] = [*merged.get(key, []), *value]  # the Method page needs the defaults
        elif value is not None:
            merged[key] = value
    return merged


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(" ".join(record.getMessage().split()))


@contextmanager
def _warnings() -> Iterator[list[str]]:
    logger, collector = logging.getLogger("mkdocs"), _Collector()
    logger.addHandler(collector)
    try:
        yield collector.messages
    finally:
        logger.removeHandler(collector)
