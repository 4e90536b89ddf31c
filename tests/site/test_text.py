import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from driftboard.site.text import reply_html

MARKS = [
    "*",
    "**",
    "`",
    "```",
    "```\n",
    "#",
    "## ",
    "|",
    "| ",
    "|---|\n",
    "_",
    "~~",
    "\\",
    "\n",
    "\n\n",
    " ",
    " ",
]
SIGNS = ["-", "- ", "+", ">", "<", "=", ".", ",", ":", "1. ", "[", "]", "(", ")", "%", "&lt;", "<b>"]
WORDS = [
    "0",
    "2",
    "35",
    "0.01",
    "mg",
    "Not",
    "x",
    "é",
    "**2**",
    "**no**",
    "*no*",
    "`5`",
    "\n| 1 | a |\n|--|--|\n",
]
REPLIES = st.lists(st.sampled_from(MARKS + SIGNS + WORDS), max_size=24).map("".join)
BREAKS = {"p", "pre", "table", "tr", "th", "td"}


class Shown(HTMLParser):
    """What a reader sees of a reply."""

    def __init__(self, reply):
        super().__init__()
        html, self.tags, self.text = reply_html(reply), set(), ""
        if html is None:
            self.text = reply
        else:
            self.feed(html)
            self.close()

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *dict(attributes)}
        self.handle_endtag(tag)

    def handle_endtag(self, tag):
        self.text += " " * (tag in BREAKS)

    def handle_data(self, data):
        self.text += data


def tokens(text):
    """Numbers, words and signs. A formatting mark is a sign too where it stands between two numbers."""
    text = re.sub(r"(?m)^\|( *:?-{2,}:? *\|)+ *$", "", text)
    return re.findall(r"\d+(?:[.,]\d+)*|[^\W\d]+|(?<=\d)[*`#]+(?=\d)|[^\s*`#|]", text)


@settings(max_examples=1500)
@given(REPLIES)
def test_formatting_never_drops_or_joins_a_digit_sign_or_word(reply):
    shown = Shown(reply)
    assert shown.tags <= BREAKS | {"strong", "em", "code", "small"}
    if "pre" in shown.tags or "table" in shown.tags:  # a table's rule is text where it belongs to no table
        reply, shown.text = (re.sub(r":?-{2,}:?", " ", text) for text in (reply, shown.text))
    assert tokens(shown.text) == tokens(reply)


@pytest.mark.parametrize(
    "reply",
    [
        *("0.01*30", "2*3 mg then 4*5 mg", "2 * 3 * 4", "2 *3 and 4* 5", "2**3 or 4**5", ">5 mg", "- 5 °C"),
        *(
            "[Advice]: wait",
            "# of tablets: 3",
            "1. One\n1. Two\n7. Seven",
            "~~no~~ a_b_c \\* &lt;",
            "|x| < 3",
        ),
    ],
)
def test_what_only_looks_like_markdown_stays_as_it_was_written(reply):
    assert Shown(reply).text == reply


def test_marks_that_can_mean_nothing_else_are_formatting():
    assert reply_html("## Dose\n**Stop:** it is *not* `<b>`.\n```json\n**a**\n```") == (
        "<p><strong>Dose</strong></p><strong>Stop:</strong> it is <em>not</em> <code>&lt;b&gt;</code>.\n"
        "<pre><small>json</small>\n**a**\n</pre>"
    )


def test_a_surplus_table_cell_stays():
    assert reply_html("| Drug |\n|---|\n| A | 5 mg |") == (
        "<table><tr><th>Drug</th></tr><tr><td>A</td><td>5 mg</td></tr></table>"
    )
