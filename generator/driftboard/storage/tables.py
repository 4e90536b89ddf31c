"""Tables as spreadsheets save them and people type them, and CSV that is safe to open in one."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from driftboard.core import limits
from driftboard.core.errors import Refusal, suggest
from driftboard.storage.files import read_limited, shown

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".tab")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 100
_SEP_LINE = re.compile(r'\A"?sep=([^\r\n"])"?[,; \t]*(?=[\r\n])', re.IGNORECASE)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]  # by the names that were asked for, without surrounding spaces


@dataclass(frozen=True)
class Sheet:
    columns: tuple[str, ...]  # those asked for that it has
    rows: list[Row]


def folded(text: str) -> str:
    """What is left of a name or label once case and stray spaces are set aside."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).casefold().split())


def column_key(name: str) -> str:
    """`Final Label` is the column `final_label`."""
    return folded(name.replace("_", " "))


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> Sheet:
    """The header is the first row that has all the required columns. Empty rows are passed over."""
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods", ".numbers"):
        raise Refusal(f"{shown(path)}: this is a workbook. Save the sheet as CSV UTF-8, and name that file.")
    text = _decoded(path)
    declared = _SEP_LINE.match(text)
    text = text[declared.end() :] if declared else text
    delimiter, header = _find_header(path, text, declared[1] if declared else _DELIMITERS, required)
    names = [column_key(cell) for cell in header.cells]
    positions = {
        name: names.index(column_key(name)) for name in (*required, *optional) if column_key(name) in names
    }
    for name in positions:
        if names.count(column_key(name)) > 1:
            raise Refusal(f"{shown(path)}:{header.line}: there are two columns `{name}`. Rename one.")
    rows = []
    # The lines above the header may be anything, so only what follows it is held to the rules of CSV.
    for line, cells in _records(path, text, delimiter, after=header.last_line):
        if any(cell.strip() for cell in cells[len(names) :]):
            raise Refusal(
                f"{shown(path)}:{line}: this row has more cells than the header's {len(names)}. Give each "
                f"column a name, and put quotes around a cell that holds {delimiter!r}."
            )
        taken = {name: cells[at].strip() if at < len(cells) else "" for name, at in positions.items()}
        if any(
            column_key(taken[name]) != names[positions[name]] for name in required
        ):  # not the header again
            rows.append(Row(line, taken))
    return Sheet(tuple(positions), rows)


def _decoded(path: Path) -> str:
    from charset_normalizer import from_bytes

    content = read_limited(path, limits.TABLE_BYTES)
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    # The library's own favourite can be Windows-1252 for UTF-8 that is full of no-break spaces.
    text = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if text is None or "\x00" in str(text):
        raise Refusal(f"{shown(path)}: holds NUL or other bytes that are not text. Save it as CSV UTF-8.")
    return str(text)


@dataclass(frozen=True)
class _Header:
    line: int
    last_line: int
    cells: list[str]


def _find_header(path: Path, text: str, delimiters: str, required: Sequence[str]) -> tuple[str, _Header]:
    wanted = {column_key(name) for name in required}
    candidates = [(delimiter, row) for delimiter in delimiters for row in _first_rows(text, delimiter)]
    if not candidates:
        raise Refusal(f"{shown(path)}: the file is empty. It needs a header, and a row for each label.")

    def fit(candidate: tuple[str, _Header]) -> tuple[int, int, int]:
        names = {column_key(cell) for cell in candidate[1].cells} - {""}
        n_found = len(wanted & names)
        return n_found, 0 if n_found == len(wanted) else len(names), -candidate[1].line

    delimiter, header = max(candidates, key=fit)
    for name in required:
        if column_key(name) not in map(column_key, header.cells):
            known = [cell.strip()[:40] for cell in header.cells if cell.strip()]
            raise Refusal(f"{shown(path)}: there is no column `{name}`. {suggest(name, known)}")
    return delimiter, header


def _first_rows(text: str, delimiter: str) -> list[_Header]:
    csv.field_size_limit(limits.TABLE_BYTES)
    reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)
    rows: list[_Header] = []
    line = 1
    with suppress(csv.Error):
        for cells in reader:
            if any(map(str.strip, cells)):
                rows.append(_Header(line, reader.line_num, cells))
            if len(rows) > _ROWS_ABOVE_HEADER:
                break
            line = reader.line_num + 1
    return rows


def _records(path: Path, text: str, delimiter: str, after: int) -> Iterator[tuple[int, list[str]]]:
    lines = islice(_lines(text), after, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = after + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, cells
            line = after + reader.line_num + 1
    except csv.Error:
        raise Refusal(
            f"{shown(path)}:{line}: a quoted cell does not end at its closing quote. Close it just before "
            'the next cell, and write a quote within it as "".'
        ) from None


def _lines(text: str) -> Iterator[str]:
    """Unlike `splitlines`, this ends a line only where CSV does."""
    return (found[0] for found in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))


def inert(text: str) -> str:
    """Text that a spreadsheet shows whole, and does not run as a formula."""
    text = _CONTROLS.sub("\ufffd", text)
    return f"'{text}" if _FORMULA.match(text) else text


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """With the byte-order mark that tells Excel it is UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")
