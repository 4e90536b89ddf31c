"""Pages, and the Jinja environment that turns them into escaped HTML."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from driftboard.analysis.model import Analysis
from driftboard.core.errors import count_of
from driftboard.core.notices import TRAJECTORY_NOTICE
from driftboard.reports import leaderboard, numbers, wording
from driftboard.reports.notices import LEADING, notices
from driftboard.site.links import Links
from driftboard.site.project import TEMPLATES
from driftboard.site.store import Store
from driftboard.site.text import showable
from driftboard.site.words import WORDS
from driftboard.storage.files import slug

HANDWRITTEN = Markup("<!-- handwritten -->")  # where a page of the same name in site_src/ goes
_PART_BYTES = 400_000
# An id that is a plain word or number could not be told from the sentence around it.
_ID_OR_CODE = re.compile(r"(`[^`]+`|\b[^\W\d]+[-\d][\w-]*)")
_SIGNED_ZERO = re.compile(r"[-+](?=0(\.0+|%)$)")


@dataclass(frozen=True)
class Page:
    address: str  # within its version
    title: str
    template: str
    tab: str  # the address of the tab that it lies under
    context: dict[str, Any] = field(default_factory=dict)
    scripts: tuple[str, ...] = ()  # those that read transcripts


@dataclass(frozen=True)
class LongRows:
    """A table's first rows, and the files of the store that hold the rest."""

    first: Markup
    more: list[str]
    n_more: int


def long_rows(rows: Iterable[str], store: Store, room: int) -> LongRows:
    """Rows past `room` bytes go to the store, where versions with the same results share them."""
    parts: list[list[str]] = [[]]
    for row in rows:
        if room <= 0:
            parts.append([])
            room = _PART_BYTES
        parts[-1].append(row)
        room -= len(row)
    more = [store.put(html=showable("".join(part))) for part in parts[1:]]
    return LongRows(Markup("".join(parts[0])), more, sum(map(len, parts[1:])))


def render(template: str, **context: Any) -> str:
    return showable(_environment().get_template(template).render(context))


def macros(template: str) -> Any:
    return _environment().get_template(template).module


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.globals.update(
        words=WORDS,
        wording=wording,
        leaderboard=leaderboard,
        notices=notices,
        leading_notices=LEADING,
        handwritten=HANDWRITTEN,
        trajectory_notice=TRAJECTORY_NOTICE,
        count_of=count_of,
    )
    for write in (
        numbers.score,
        numbers.signed,
        numbers.percent,
        numbers.milliseconds,
        numbers.measured,
        numbers.saved,
    ):
        environment.filters[write.__name__] = _typeset(write)
    environment.filters.update(
        slug=slug, commas="{:,}".format, day=lambda moment: moment[:10], group_by=_group_by
    )
    environment.filters["linked"] = _linked
    environment.tests["ending"] = str.endswith
    return environment


def _linked(sentence: str, analysis: Analysis, links: Links) -> Markup:
    """A report's sentence, with its commands as code and the ids of its scenarios as links."""
    parts: list[str] = []
    for part in _ID_OR_CODE.split(sentence):
        if part in analysis.scenarios and _ID_OR_CODE.fullmatch(part):
            parts.append(
                Markup('<a href="{}">{}</a>').format(links.scenario(analysis.experiment, part), part)
            )
        else:
            parts.append(
                Markup("<code>{}</code>").format(part[1:-1]) if part[:1] == "`" == part[-1:] else part
            )
    return Markup().join(parts)


def _group_by(items: Iterable[Any], key: Callable[[Any], str]) -> list[tuple[str, list[Any]]]:
    groups: dict[str, list[Any]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.items())


def _typeset(write: Any) -> Any:
    """The reports' way of writing a number, with a true minus sign and dash."""

    def typeset(*arguments: Any, **options: Any) -> str:
        text: str = write(*arguments, **options)
        return "–" if text == numbers.UNMEASURED else _SIGNED_ZERO.sub("", text).replace("-", "−")

    return typeset
