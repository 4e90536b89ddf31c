"""Reading JSON that people and other tools wrote."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from driftboard.core import limits
from driftboard.core.errors import Refusal
from driftboard.storage.files import shown
from driftboard.storage.text_files import read_text
from driftboard.storage.yaml_files import Document


class _RepeatedKey(Exception):
    pass


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise _RepeatedKey(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return found


_decode = json.JSONDecoder(object_pairs_hook=_unique).decode
_ESCAPE = re.compile(r"\\(?:\\|ud[89ab]\w\w\\ud[c-f]\w\w|(ud[89a-f]\w\w))", re.IGNORECASE)


def _whole_character(escape: re.Match[str]) -> str:
    """A log that was cut within an emoji holds half of it, which cannot be stored."""
    return "\ufffd" if escape[1] else escape[0]


def read_json(path: Path, limit: int = limits.TABLE_BYTES) -> Document:
    return Document(path, parse_json(read_text(path, limit), shown(path)), {})


def read_json_lines(path: Path, limit: int = limits.TABLE_BYTES) -> list[Document]:
    values = json_lines(read_text(path, limit), shown(path))
    return [Document(path, value, {(): line}) for line, value in values]


def json_lines(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """Each line's number and value. A string may hold the rarer line breaks, so those end no line."""
    for number, line in enumerate(text.split("\n" if "\n" in text else "\r"), 1):
        if line := line.strip():
            yield number, parse_json(line, name, number)


def parse_json(text: str, name: str, line: int | None = None) -> Any:
    """`name` and `line` say where the text stands, for a message."""
    try:
        return _decode(_ESCAPE.sub(_whole_character, text) if "\\u" in text else text)
    except json.JSONDecodeError as error:
        line, problem = line or error.lineno, f"not valid JSON: {error.msg}."
    except _RepeatedKey as key:
        problem = f"{key}: given twice in one object."
    except (RecursionError, ValueError):
        problem = "nested too deeply, or holds a number that is too long."
    raise Refusal(f"{name}{f':{line}' if line else ''}: {problem}")
