"""Reading JSON that people and other tools wrote."""

import json
from pathlib import Path
from typing import Any

from driftboard.core import limits
from driftboard.core.errors import Refusal
from driftboard.storage.files import read_limited, shown
from driftboard.storage.yaml_files import Document


def read_json(path: Path, limit: int = limits.TABLE_BYTES) -> Document:
    return Document(path, _parse(read_limited(path, limit), path, 0), {})


def read_json_lines(path: Path) -> list[Document]:
    lines = enumerate(read_limited(path, limits.TABLE_BYTES).splitlines())
    return [
        Document(path, _parse(line, path, before), {(): before + 1}) for before, line in lines if line.strip()
    ]


def _parse(content: bytes, path: Path, lines_before: int) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise Refusal(f"{shown(path)}: {key}: given twice in one object.")
            found[key] = value
        return found

    try:
        return json.loads(content, object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        raise Refusal(f"{shown(path)}:{lines_before + error.lineno}: not valid JSON: {error.msg}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{shown(path)}: not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise Refusal(f"{shown(path)}: nested too deeply, or holds a number that is too long.") from None
