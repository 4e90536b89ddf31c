"""What each format of table holds: a grid of text, or records with named values."""

import csv
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from driftboard.core import limits
from driftboard.core.errors import Refusal
from driftboard.storage.files import read_limited
from driftboard.storage.json_files import json_lines, parse_json
from driftboard.storage.text_files import read_text

ROWS_ABOVE_HEADER = 100
_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_SEP_LINE = re.compile(r'\A"?sep=([^\r\n"])"?[,; \t]*(?=[\r\n])', re.IGNORECASE)
# JSON that is not one value a line: its first line is left open, or is a list and the only one.
_ONE_VALUE = re.compile(r"\s*+(?:(?:[\[{]|\[[^\r\n]*\}|[\[{][^\r\n]*[,\[{])[ \t]*[\r\n]|\[[^\r\n]*+\s*+\Z)")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")  # unlike `splitlines`, it ends only where CSV does


class GridRow(NamedTuple):
    line: int  # where it starts in the file
    number: int  # as a spreadsheet counts it
    cells: list[str]
    last_line: int = 0


class Grid(Protocol):
    """One way to read a file as rows: with one delimiter, or one of its sheets. It has no empty rows."""

    @property
    def sheet(self) -> str | None: ...

    def first_rows(self) -> list[GridRow]: ...

    def rows_below(self, header: GridRow) -> Iterator[GridRow]: ...


def cell_text(value: Any) -> str:
    """A typed cell as its CSV would have it."""
    if isinstance(value, float):
        return "" if value != value else f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else value.isoformat() if isinstance(value, date | time) else str(value)


@dataclass(frozen=True)
class _Delimited:
    name: str
    text: str
    delimiter: str
    sheet = None

    def first_rows(self) -> list[GridRow]:
        """What stands above the header may be anything, so it is not held to the rules of CSV."""
        rows: list[GridRow] = []
        with suppress(Refusal):
            for row in islice(self._rows(self.delimiter, 0, 0, strict=False), ROWS_ABOVE_HEADER + 1):
                rows.append(row)
        return rows

    def rows_below(self, header: GridRow) -> Iterator[GridRow]:
        # A lone column has nothing to separate, so its commas may stand without quotes.
        delimiter = self.delimiter if len(header.cells) > 1 else _NO_DELIMITER
        for row in self._rows(delimiter, header.last_line, header.number, strict=True):
            if len(row.cells) > len(header.cells) and "".join(row.cells[len(header.cells) :]).strip():
                raise Refusal(
                    f"{self.name}:{row.line}: this row has more cells than the header's {len(header.cells)}. "
                    f"Give each column a name, and put quotes around a cell that holds {delimiter!r}."
                )
            yield row

    def _rows(self, delimiter: str, lines_above: int, rows_above: int, *, strict: bool) -> Iterator[GridRow]:
        csv.field_size_limit(limits.TABLE_BYTES)
        lines = islice(map(re.Match.group, _LINE.finditer(self.text)), lines_above, None)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
        last_line = lines_above
        try:
            for number, cells in enumerate(reader, rows_above + 1):
                line, last_line = last_line + 1, lines_above + reader.line_num
                if "".join(cells).strip():
                    yield GridRow(line, number, cells, last_line)
        except csv.Error:
            raise Refusal(
                f"{self.name}:{last_line + 1}: a quoted cell does not end at its closing quote. Close it "
                'just before the next cell, and write a quote within it as "".'
            ) from None


def delimited_grids(path: Path, name: str) -> list[Grid]:
    text = read_text(path, limits.TABLE_BYTES, name)
    if declared := _SEP_LINE.match(text):
        return [_Delimited(name, text[declared.end() :], declared[1])]
    return [_Delimited(name, text, delimiter) for delimiter in _DELIMITERS]


@dataclass(frozen=True)
class _Worksheet:
    sheet: str
    values: list[list[Any]]

    def first_rows(self) -> list[GridRow]:
        return list(islice(self.rows_below(GridRow(0, 0, [])), ROWS_ABOVE_HEADER + 1))

    def rows_below(self, header: GridRow) -> Iterator[GridRow]:
        for number, values in enumerate(islice(self.values, header.number, None), header.number + 1):
            cells = [value if type(value) is str else cell_text(value) for value in values]
            if "".join(cells).strip():
                yield GridRow(number, number, cells)


def workbook_grids(path: Path, name: str) -> list[Grid]:
    """Its visible sheets. A formula gives its saved value, and a merged cell stands in each of its rows."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    read_limited(path, limits.TABLE_BYTES)
    grids: list[Grid] = []
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                _require_small(name, sum(part.file_size for part in archive.infolist()))
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            for about in book.sheets_metadata:
                if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                    values = sheet.to_python(skip_empty_area=False)
                    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                        for row in values[top + 1 : bottom + 1]:
                            row[left : left + 1] = values[top][left : left + 1]
                    grids.append(_Worksheet(about.name, values))
    except (CalamineError, zipfile.BadZipFile) as error:
        raise Refusal(
            f"{name}: cannot be read as a workbook ({str(error)[:100]}). Save it again without a password, "
            "or as CSV UTF-8."
        ) from None
    return grids


def json_records(path: Path, name: str) -> Iterator[tuple[int, Any]]:
    """By line, or by their place in one JSON list. People give either content either suffix."""
    text = read_text(path, limits.TABLE_BYTES, name)
    if not _ONE_VALUE.match(text):
        return json_lines(text, name)
    value = parse_json(text, name)
    one_chat = isinstance(value, list) and all(
        isinstance(item, dict) and "role" in item for item in value[:1]
    )
    return enumerate([value] if not isinstance(value, list) or (value and one_chat) else value, 1)


def parquet_records(path: Path, name: str) -> Iterator[tuple[int, Any]]:
    import pyarrow  # type: ignore[import-untyped]
    from pyarrow.parquet import ParquetFile  # type: ignore[import-untyped]

    content, size, number = read_limited(path, limits.TABLE_BYTES), 0, 0
    try:
        for batch in ParquetFile(pyarrow.BufferReader(content)).iter_batches(1024):
            _require_small(name, size := size + batch.nbytes)
            for record in batch.to_pylist(maps_as_pydicts="lossy"):
                yield (number := number + 1), _without_nulls(record)
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise Refusal(f"{name}: cannot be read as Parquet ({str(error)[:100]}). Write it again.") from None


def _without_nulls(value: Any) -> Any:
    """Parquet gives each struct of a column every key that any of them has."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value


def _require_small(name: str, unpacked_bytes: int) -> None:
    if unpacked_bytes > limits.TABLE_BYTES:
        raise Refusal(f"{name}: larger than the limit of {limits.TABLE_BYTES // 1_000_000} MB once unpacked.")


GRIDS = {"csv": delimited_grids, "xlsx": workbook_grids}
RECORDS = {"json": json_records, "parquet": parquet_records}
