"""An entry of `scenarios:` that names a table, each row of which is a scenario."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator, model_validator

from driftboard.core.schema import AnyCase, FieldError, Name, Text, Typed

TableFormat = Literal["csv", "xlsx", "json", "parquet"]
TABLE_FORMATS: dict[str, TableFormat] = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt"), "csv"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "xlsx"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "json"),
    ".parquet": "parquet",
}
HUB_TABLE = re.compile(
    r"hf://datasets/(?P<repository>[\w.-]+/[\w.-]+)@(?P<revision>refs/\w+/\w+|[^/]+)/(?P<file>.+)"
)
_ADDRESS = re.compile(r"([a-z][a-z0-9]+)://", re.IGNORECASE)


class TableEntry(Typed):
    """A table of scenarios: CSV, TSV, xlsx, JSON Lines, JSON or Parquet."""

    table: Text = Field(description="A file, `hf://datasets/OWNER/NAME@REVISION/FILE`, or an address.")
    sha256: Annotated[str, AnyCase] | None = Field(None, description="The file's hash. An address needs it.")
    format: Annotated[TableFormat, AnyCase] | None = Field(None, description="By default its name says.")
    sheet: Name | None = Field(None, description="For a workbook with several sheets that fit.")
    scenario: dict[str, Any] = Field(
        {}, description="Any fields of a scenario. `${column}` is filled from the row, as text."
    )
    by: Name | None = Field(None, description="The column whose value chooses among `cases`.")
    cases: dict[str, dict[str, Any] | None] = Field({}, description="Further fields, by that value.")

    @model_validator(mode="after")
    def _is_pinned_and_whole(self) -> Self:
        if self.sha256 is not None and not re.fullmatch(r"[0-9a-f]{64}", self.sha256):
            raise FieldError("sha256", problem="must be the 64 hexadecimal digits that `sha256sum` prints.")
        if self.scheme not in (None, "hf", "http", "https"):
            raise FieldError(problem="a table is a file, or an address that starts with hf:// or https://.")
        if self.scheme == "hf" and not HUB_TABLE.fullmatch(self.table.strip()):
            raise FieldError(problem="pin it to a revision, as in hf://datasets/OWNER/NAME@REVISION/FILE.")
        if self.scheme in ("http", "https") and not self.sha256:
            raise FieldError(problem="pin it with the file's hash, as in {table: ADDRESS, sha256: HASH}.")
        if bool(self.by) != bool(self.cases):
            raise FieldError("cases" if self.by else "by", problem="`by` and `cases` need each other.")
        return self

    @property
    def scheme(self) -> str | None:
        """None for a file on disk."""
        return found[1].lower() if (found := _ADDRESS.match(self.table.strip())) else None


def names_a_table(entry: str) -> bool:
    return bool(_ADDRESS.match(entry.strip())) or PurePosixPath(entry.strip()).suffix.lower() in TABLE_FORMATS


def _entry(value: Any, as_text: ValidatorFunctionWrapHandler) -> Any:
    """Chosen here, since a union would report the errors of both of its members."""
    if isinstance(value, Mapping):
        return TableEntry.model_validate(value)
    if isinstance(value, str) and names_a_table(value):
        return TableEntry(table=value)
    if not (isinstance(value, TableEntry) or (isinstance(value, str) and value.strip())):
        raise ValueError("must be a file, a folder, a `builtin:` name, or a mapping with `table`")
    return as_text(value)


ScenarioEntry = Annotated[str | TableEntry, WrapValidator(_entry)]
