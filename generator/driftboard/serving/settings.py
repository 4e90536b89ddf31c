"""What every engine does with a variant's settings: translate them, guard them and confirm them."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from driftboard.core.errors import Refusal, suggest
from driftboard.core.evidence import Confirmation, Verification
from driftboard.core.experiment import Cell

NO_SPECULATION = ("disabled", "none", "off")
NGRAM = ("ngram", "enabled")  # SafeShift's `enabled` names no draft model


def translate(engine: str, setting: str, value: str, table: Mapping[str, str]) -> str:
    if value not in table:
        raise Refusal(f"{setting}: {engine} has no `{value}`. {suggest(value, table)}")
    return table[value]


def draft_model(cell: Cell) -> str | None:
    name = cell.variant.speculative
    return None if name in (*NO_SPECULATION, *NGRAM) else name


def local_path(name: str, folder: Path) -> Path | None:
    path = folder / os.path.expanduser(name)
    return path.absolute() if os.path.exists(path) else None


def flag_names(arguments: Iterable[str]) -> list[str]:
    """As both engines read them: `--a_b=1` is the flag `--a-b`."""
    return [word.split("=")[0].replace("_", "-") for word in arguments if re.match(r"--?[A-Za-z]", word)]


def reserved(flag: str, setting: str | None) -> Refusal:
    remedy = f"Set `{setting}` instead." if setting else "Remove it."
    return Refusal(f"engine_args: `{flag}` would change what driftboard sets and confirms itself. {remedy}")


def confirmed(cell: Cell, setting: str, applied: object, proof: str | None) -> Confirmation:
    return Confirmation(
        setting=setting, requested=_requested(cell, setting), applied=str(applied), proof=proof
    )


def unconfirmed(cell: Cell, setting: str) -> Confirmation:
    return confirmed(cell, setting, _requested(cell, setting), None)


def contradicted(setting: str, wanted: object, found: object) -> Refusal:
    return Refusal(
        f"{setting}: the variant needs {wanted}, but the server reports {found}. "
        "Correct the variant, or the server's flags and configuration files."
    )


def verification_of(settings: Iterable[Confirmation]) -> Verification:
    return "verified" if all(setting.proof for setting in settings) else "declared"


def _requested(cell: Cell, setting: str) -> str:
    value = getattr(cell.public().variant, setting)
    return " ".join(value) if isinstance(value, tuple) else str(value)
