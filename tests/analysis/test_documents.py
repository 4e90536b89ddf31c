"""Other people's text stays text, as a real Markdown renderer reads it."""

import html
import re

import comrak
from hypothesis import example, given
from hypothesis import strategies as st

from driftboard.reports.document import Bullets, Heading, Paragraph, Quote, Table, one_line, render
from driftboard.reports.numbers import percent, signed

PIECES = [
    *"*_`|\\[]()<>#-+=~&!$:.;\n\r\t a1",
    *(
        "<script>alert(1)</script>",
        "[x](javascript:alert(1))",
        "![](//example.org/x.png)",
        "&lt;",
        "```",
        "---",
    ),
    *("https://example.org", "www.example.org", "a@example.org", "@octocat", "#12", "1. ", "\x1b[2J", "__"),
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(one_line)


def as_html(block):
    extensions, options = comrak.ExtensionOptions(), comrak.RenderOptions()
    extensions.table = extensions.autolink = extensions.strikethrough = extensions.tasklist = True
    options.unsafe_ = True
    return comrak.render_markdown(
        render([block], "markdown"), extension_options=extensions, render_options=options
    )


def tags(page):
    return re.findall(r"<(\w+)", page)


def words(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page)).replace("\u2060", "").split()


@given(TEXTS)
@example("q4_0 __init__ 1) x")
def test_text_stays_text_in_every_block(text):
    for block, expected in [
        (Heading(text), ["h2"]),
        (Paragraph(text), ["p"]),
        (Bullets([text]), ["ul", "li"]),
        (Table([text], [[text]]), ["table", "thead", "tr", "th", "tbody", "tr", "td"]),
    ]:
        page = as_html(block)
        assert tags(page) == expected
        assert words(page) == one_line(text).split() * (2 if isinstance(block, Table) else 1)
        assert not re.search(r"@\w|#\d", html.unescape(page))
    assert set(tags(as_html(Quote(text)))) == {"blockquote", "p"}


def test_names_and_numbers_stay_readable():
    assert render([Paragraph("-0.05 in smollm2-360m / q4_0")], "markdown") == "-0.05 in smollm2-360m / q4_0\n"


def test_a_quoted_reply_cannot_steer_a_terminal_or_a_ci_log():
    lines = render([Quote("\x1b]0;title\x07ok\r::error::x\n##[error]y")], "text").splitlines()
    assert lines == ["  | \ufffd]0;title\ufffdok", "  | ::error::x", "  | ## [error]y"]


def test_rounding_never_hides_a_failure():
    assert [percent(share) for share in (0, 0.001, 0.999, 1, None)] == ["0%", "<1%", ">99%", "100%", "-"]
    assert [signed(value) for value in (-0.0, -0.0001, 0.25)] == ["0.000", "-0.000", "+0.250"]
