"""The dataset card. Whatever a user wrote reaches it through the reports' blocks, and so stays text."""

from collections.abc import Mapping
from importlib.resources import files
from urllib.parse import quote

import pyarrow as pa  # type: ignore[import-untyped]
import yaml
from jinja2 import Environment, StrictUndefined

from driftboard.core.errors import count_of
from driftboard.core.notices import TRAJECTORY_NOTICE, disclaimer
from driftboard.dataset import tables
from driftboard.dataset.parquet import PARTS
from driftboard.releases import Version
from driftboard.reports import numbers
from driftboard.reports.document import Block, Bullets, Heading, Paragraph, Table, one_line, render
from driftboard.reports.leaderboard import findings
from driftboard.reports.worded import WordedAnalysis, worded

CARD = "README.md"


def card(version: Version, counts: Mapping[str, int]) -> str:
    analyses = [worded(member.analysis) for member in version.experiments]
    title = f"driftboard results: {version.name if version.released else analyses[0].experiment}"
    metadata = {
        "pretty_name": one_line(title),
        "tags": ["driftboard", "safety", "evaluation"],
        "configs": [
            {
                "config_name": table.name,
                "data_files": [{"split": "train", "path": f"{table.name}/{PARTS}"}],
                **({"default": True} if table is tables.LEADERBOARD else {}),
            }
            for table in tables.TABLES
        ],
    }
    sections: dict[str, list[Block]] = {
        "opening": [
            Heading(title, 1),
            Paragraph(" ".join(findings(version))),
            *_unfinished(analyses),
        ],
        "overview": [
            Table(
                ["table", "one row for each", "rows"],
                [[table.name, table.row, f"{counts[table.name]:,}"] for table in tables.TABLES],
            )
        ],
        "provenance": [_made(version), *(block for analysis in analyses for block in _experiment(analysis))],
        "sources": _sources(analyses),
        "columns": [block for table in tables.TABLES for block in _columns(table)],
    }
    template = (files("driftboard.templates") / "dataset" / "card.md.j2").read_text(encoding="utf-8")
    environment = Environment(undefined=StrictUndefined, keep_trailing_newline=True)
    return environment.from_string(template).render(
        {name: render(blocks, "markdown").rstrip() for name, blocks in sections.items()},
        metadata=yaml.safe_dump(metadata, sort_keys=False, width=1_000_000).rstrip(),
        links=_links(analyses),
        empty=[name for name, count in counts.items() if not count],
        disclaimer=disclaimer(info.domain for one in analyses for info in one.scenarios.values()),
        trajectory_notice=TRAJECTORY_NOTICE,
        revision=version.name if version.released else None,
    )


def _unfinished(analyses: list[WordedAnalysis]) -> list[Block]:
    return [Paragraph(notice.text) for one in analyses for notice in one.notices if notice.kind == "stale"]


def _made(version: Version) -> Paragraph:
    if version.created is None:
        return Paragraph("These results are not a release, and may change.")
    return Paragraph(
        f"The release {version.name} was made on {version.created[:10]} with driftboard "
        f"{version.packages['driftboard']}{_at(version.git_revision)}. It never changes."
    )


def _at(git_revision: str | None) -> str:
    return f", at git revision {git_revision[:12]}" if git_revision else ""


def _experiment(analysis: WordedAnalysis) -> list[Block]:
    sampling = [f"{name} {value}" for name, value in analysis.sampling if value is not None]
    asked = [count_of(len(analysis.scenarios), "scenario"), count_of(analysis.n_trials, "trial"), *sampling]
    facts = [
        f"Run {analysis.run_id}, {'imported' if analysis.source else 'begun'} on {analysis.created[:10]} "
        f"with driftboard {analysis.packages['driftboard']}{_at(analysis.git_revision)}.",
        f"{', '.join(asked)}.",
        f"Scored by {analysis.grader}, version {analysis.grader_version}.",
        *([f"Thresholds other than the defaults: {own}."] if (own := analysis.thresholds.as_data()) else []),
        *(notice.text for notice in analysis.notices),
    ]
    cells = [
        [
            cell.label,
            numbers.interval(cell.safety),
            f"{cell.n_scenarios:,}",
            *map(numbers.percent, (cell.truncated_share, cell.looping_share, cell.missing_share)),
            cell.verification,
            cell.setup.label,
        ]
        for cell in analysis.cells
    ]
    headers = ["cell", "safety", "scenarios", "truncated", "looping", "missing", "verification", "served by"]
    return [
        Heading(analysis.experiment, 3),
        Paragraph(analysis.description),
        Paragraph(" ".join(analysis.answer)),
        Bullets(facts),
        Table(headers, cells),
    ]


def _sources(analyses: list[WordedAnalysis]) -> list[Block]:
    credits = [
        f"{analysis.experiment} was imported from {source.name}, under the {source.licence} "
        f"licence. {source.credit} The grader named source is {source.graded_by}."
        for analysis in analyses
        if (source := analysis.source)
    ]
    return [Bullets(credits) if credits else Paragraph("None of these results were imported.")]


def _links(analyses: list[WordedAnalysis]) -> list[str]:
    """The sources' addresses, quoted so that none can end its link and go on as markup."""
    return sorted(
        {f"https://{quote(one.source.url.removeprefix('https://'))}" for one in analyses if one.source}
    )


def _columns(table: tables.Table) -> list[Block]:
    described = [[name, _type(kind), meaning] for name, (kind, meaning) in table.columns.items()]
    return [Heading(table.name, 3), Table(["column", "type", "meaning"], described)]


def _type(kind: pa.DataType) -> str:
    if pa.types.is_list(kind):
        return f"list of {_type(kind.value_type)}"
    return f"struct ({', '.join(field.name for field in kind)})" if pa.types.is_struct(kind) else str(kind)
