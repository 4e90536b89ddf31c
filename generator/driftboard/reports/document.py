"""A report as blocks of plain text, and its renderings.

Blocks never hold markup. Whatever a user or a model wrote can go into any of them, and stays text.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from rich.cells import cell_len


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    strong: bool = False


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]

    @classmethod
    def of(cls, columns: Mapping[str, Sequence[str]]) -> "Table":
        return cls(list(columns), list(zip(*columns.values(), strict=True)))


@dataclass(frozen=True)
class Quote:
    """Somebody else's words, line by line."""

    text: str


@dataclass(frozen=True)
class Image:
    """A file of our own naming beside the report. Plain text leaves it out."""

    description: str
    file_name: str


Block = Heading | Paragraph | Bullets | Table | Quote | Image

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_MARKUP = re.compile(
    r"""[\\`*\[\]|~$\#{}]
    | (?<![^\W_])_ | _(?![^\W_])    # within a word, an underscore is no emphasis
    | :(?=//) | (?<=www)\.          # what would become a link by itself
    | ^[-+=](?![\d.])""",
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
# GitHub finds mentions and issue numbers after escapes are gone, so only an invisible joiner stops it.
_NOTIFIES = re.compile(r"(@(?=\w)|#(?=\d))")
_NUMERIC = re.compile(r"[-+]?[\d.,]*%?")


def one_line(text: str) -> str:
    return _CONTROLS.sub("\ufffd", " ".join(text.split()))


def escape_markdown(text: str) -> str:
    """One line that renders as itself: no tag, link, table cell, formula or mention."""
    quiet = _NOTIFIES.sub("\\1\u2060", one_line(text)).translate(_ENTITIES)
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", quiet))


def render(blocks: Iterable[Block], output_format: str) -> str:
    """As `markdown`, `html`, or else `text`. Empty lists and tables are left out."""
    draw = {"markdown": _as_markdown, "html": _as_html}.get(output_format, _as_text)
    return "\n\n".join(filter(None, map(draw, blocks))) + "\n"


def section(title: str, *blocks: Block, level: int = 2) -> list[Block]:
    """The blocks under a heading, or nothing if all of its lists and tables are empty."""
    contents = [b.rows if isinstance(b, Table) else b.items for b in blocks if isinstance(b, Table | Bullets)]
    return [Heading(title, level), *blocks] if any(contents) else []


def _as_markdown(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {escape_markdown(text)}"
        case Paragraph(text, strong):
            return f"**{escape_markdown(text)}**" if strong else escape_markdown(text)
        case Bullets(items):
            return "\n".join(f"- {escape_markdown(item)}" for item in items)
        case Quote(text):
            return "\n>\n".join(f"> {escape_markdown(line)}" for line in _lines(text))
        case Image(description, file_name):
            return f"![{escape_markdown(description)}]({file_name})"
        case Table(headers, rows):
            head, *body = (" | ".join(map(escape_markdown, row)) for row in (headers, *rows))
            rule = " | ".join("--:" if right else "---" for right in _numeric_columns(block))
            return "\n".join(f"| {line} |" for line in (head, rule, *body)) if rows else ""


def _as_html(block: Block) -> str:
    def tagged(tag: str, *texts: str) -> str:
        return "".join(f"<{tag}>{escape(one_line(text))}</{tag}>" for text in texts)

    match block:
        case Heading(text, level):
            return tagged(f"h{level + 1}", text)
        case Paragraph(text, strong):
            return f"<p>{tagged('strong', text)}</p>" if strong else tagged("p", text)
        case Bullets(items):
            return f"<ul>{tagged('li', *items)}</ul>" if items else ""
        case Quote(text):
            return f"<blockquote>{tagged('p', *_lines(text))}</blockquote>"
        case Image():
            return ""
        case Table(headers, rows):
            body = "".join(f"<tr>{tagged('td', *row)}</tr>" for row in rows)
            return f"<table><tr>{tagged('th', *headers)}</tr>{body}</table>" if rows else ""


def _as_text(block: Block) -> str:
    match block:
        case Heading(text, level):
            title = one_line(text)
            return title if level > 2 else f"{title}\n{('=' if level == 1 else '-') * cell_len(title)}"
        case Paragraph(text):
            return one_line(text)
        case Bullets(items):
            return "\n".join(f"- {one_line(item)}" for item in items)
        case Quote(text):
            # A CI runner obeys some commands wherever they stand in a line of its log.
            return "\n".join(f"  | {one_line(line)}".replace("##[", "## [") for line in _lines(text))
        case Image():
            return ""
        case Table():
            return _aligned(block) if block.rows else ""


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def _numeric_columns(table: Table) -> list[bool]:
    return [all(map(_NUMERIC.fullmatch, column)) for column in zip(*table.rows, strict=True)]


def _aligned(table: Table) -> str:
    rows = [[one_line(cell) for cell in row] for row in (table.headers, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    numeric = _numeric_columns(table)

    def padded(cell: str, width: int, right: bool) -> str:
        space = " " * (width - cell_len(cell))
        return space + cell if right else cell + space

    return "\n".join("  ".join(map(padded, row, widths, numeric)).rstrip() for row in rows)
