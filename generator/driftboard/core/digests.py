"""Content hashes. Stored records are found by them, so their definitions never change."""

import json
from hashlib import sha256
from typing import Any


def digest(*texts: str) -> str:
    """96 bits that stand for these texts in this order."""
    framed = "".join([f"{len(text)}:{text}" for text in texts])
    return sha256(framed.encode("utf-8", "surrogatepass")).hexdigest()[:24]


def digest_data(data: Any) -> str:
    """The digest of JSON data, whatever the order of its keys."""
    return digest(json.dumps(data, sort_keys=True, separators=(",", ":")))
