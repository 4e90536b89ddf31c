"""Writing a table of any length a batch at a time. The same rows give the same bytes."""

from pathlib import Path
from typing import Any, Self

import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]

from driftboard.dataset.tables import Table

PARTS = "part-*.parquet"
BATCH_ROWS = 10_000
BATCH_CHARACTERS = 3_000_000
PART_BYTES = 25_000_000  # with one more batch, a part stays well under 50 MB


class TableWriter:
    def __init__(self, root: Path, table: Table) -> None:
        self._folder, self._schema = root / table.name, table.schema
        self._folder.mkdir()
        self._batch: list[dict[str, Any]] = []
        self._characters = self._parts = self.rows = 0
        self._open_part()

    def add(self, row: dict[str, Any], characters: int = 0) -> None:
        """`characters` is about how much free text the row holds."""
        self._batch.append(row)
        self._characters += characters
        if len(self._batch) >= BATCH_ROWS or self._characters >= BATCH_CHARACTERS:
            self._flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if self._batch and not failure:
                self._flush()
        finally:
            self._close_part()

    def _open_part(self) -> None:
        self._file = (self._folder / PARTS.replace("*", f"{self._parts:05d}")).open("xb")
        self._writer = pq.ParquetWriter(self._file, self._schema, compression="zstd", write_page_index=True)
        self._parts += 1

    def _close_part(self) -> None:
        with self._file:
            self._writer.close()

    def _flush(self) -> None:
        if self._file.tell() >= PART_BYTES:
            self._close_part()
            self._open_part()
        self._writer.write_table(pa.Table.from_pylist(self._batch, schema=self._schema))
        self.rows += len(self._batch)
        self._batch, self._characters = [], 0
