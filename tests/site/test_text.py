from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from driftboard.site.text import reply_html

PIECES = [
    "<",
    ">",
    "script",
    "img ",
    "](",
    "![",
    "[",
    "javascript:",
    "http://a",
    ")",
    "`",
    "\n",
    "#",
    " ",
    "|",
    "-",
]
PIECES += ['"', "&lt;", "<!--", "\ud800", "\x00", "1. ", "*", "onerror=", "```", "<h1>", "{: a=b}"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_a_reply_becomes_nothing_but_inert_formatting(text):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.extend([tag, *dict(attributes)])
    parser.feed(reply_html(text).encode("utf-8").decode("utf-8"))
    blocks = {
        "p",
        "br",
        "hr",
        "ul",
        "ol",
        "start",
        "li",
        "blockquote",
        "pre",
        "table",
        "thead",
        "tbody",
        "tr",
    }
    assert set(found) <= blocks | {"th", "td", "strong", "em", "del", "code"}


def test_a_numbered_step_keeps_its_number_and_markup_stays_visible():
    assert reply_html("3. <b>Stop</b>") == '<ol start="3">\n<li>&lt;b&gt;Stop&lt;/b&gt;</li>\n</ol>\n'
