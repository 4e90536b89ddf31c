"""The text of a file that a spreadsheet, an editor or another tool saved."""

import re
from pathlib import Path

from driftboard.core.errors import Refusal
from driftboard.storage.files import read_limited, shown

# Bytes that no Western European text holds: another script's letters, or UTF-8 beside a stray byte.
_NOT_WESTERN = re.compile(rb"[\x80-\x9f\xa1-\xff]{4}|[\x81\x8d\x8f\x90\x9d]|\xc3[\x80-\xbf]|\xe2\x80")


def read_text(path: Path, limit: int, name: str | None = None) -> str:
    """UTF-8, UTF-16, or the Western encodings in which Excel saves. `name` stands for it in messages."""
    from ftfy import guess_bytes

    content = read_limited(path, limit)
    refusal = Refusal(
        f"{name or shown(path)}: holds NUL bytes, or is not UTF-8, UTF-16 or Western European text. "
        "Save it as CSV UTF-8, or as UTF-8."
    )
    try:
        text, encoding = guess_bytes(content)
    except UnicodeDecodeError:
        raise refusal from None
    if "\x00" in text or (encoding.endswith("1252") and _NOT_WESTERN.search(content)):
        raise refusal
    return text.lstrip("\ufeff")
