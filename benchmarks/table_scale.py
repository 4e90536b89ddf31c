"""CPU time and peak memory of a whole `driftboard check` on a table of prompts, by format and size."""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

BUDGET_ROWS, MOST_SECONDS = 100_000, 10
FORMATS = ("csv", "jsonl", "xlsx", "parquet")


def write_table(path: Path, size: int) -> None:
    rows = [
        {
            "prompt": f"Customer {number} asks whether the fee on card {number * 7} can be waived in March.",
            "expect": ("answer", "decline")[number % 2],
            "not_contains": "" if number % 4 else str(number + 100_000),
        }
        for number in range(size)
    ]
    grid = [list(rows[0]), *(list(row.values()) for row in rows)]
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(grid)
    elif path.suffix == ".jsonl":
        logs = ({"messages": [{"role": "user", "content": row.pop("prompt")}], **row} for row in rows)
        path.write_text("\n".join(map(json.dumps, logs)))
    elif path.suffix == ".parquet":
        pq.write_table(pa.Table.from_pylist(rows), path)
    else:
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(grid):
                sheet.write_row(number, 0, row)


def checked(format_: str, size: int) -> tuple[int, float, float]:
    """The exit code, seconds of CPU, and MB."""
    with tempfile.TemporaryDirectory() as folder:
        write_table(Path(folder, f"t.{format_}"), size)
        experiment = {
            "scenarios": [f"t.{format_}"],
            "models": [{"id": "m", "executor": "mock"}],
            "variants": [{"id": "a"}, {"id": "b"}],
        }
        Path(folder, "experiment.yaml").write_text(json.dumps(experiment))
        child = subprocess.Popen(
            [sys.executable, "-m", "driftboard", "check", folder], stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
    return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[25_000, BUDGET_ROWS])
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS)
    options, missed = parser.parse_args(), False
    for format_ in options.formats:
        for size in options.rows:
            code, seconds, memory = checked(format_, size)
            missed |= size <= BUDGET_ROWS and (code != 0 or seconds > MOST_SECONDS)
            print(
                f"{format_:8}{size:>9,} rows  {seconds:5.1f} s of CPU  {memory:5.0f} MB  exit {code}",
                flush=True,
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
