"""Users' and models' text, made fit for a page. None of it ever meets Python-Markdown."""

import re

import comrak
import nh3

_EXTENSIONS, _RENDERING = comrak.ExtensionOptions(), comrak.RenderOptions()
_EXTENSIONS.table = _EXTENSIONS.strikethrough = True
_RENDERING.escape = _RENDERING.hardbreaks = True

_HEADINGS = {f"h{level}" for level in range(1, 7)}
_BLOCKS = {
    "p",
    "br",
    "hr",
    "ul",
    "ol",
    "li",
    "blockquote",
    "pre",
    "table",
    "thead",
    "tbody",
    "tr",
    "th",
    "td",
}
# No links and no images: a reply must not lead a reader, or their browser, anywhere.
_CLEANER = nh3.Cleaner(
    tags={*_BLOCKS, *_HEADINGS, "strong", "em", "del", "code"}, attributes={"ol": {"start"}}, link_rel=None
)
_UNSHOWABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def showable(text: str) -> str:
    """Text without lone surrogates, control characters, or marks that reorder what follows them."""
    return _UNSHOWABLE.sub("\ufffd", text)


def reply_html(text: str) -> str:
    """A reply's Markdown as inert HTML. Its headings become bold lines, so as not to join the page's own."""
    html = _CLEANER.clean(comrak.render_markdown(showable(text), _EXTENSIONS, render_options=_RENDERING))
    return re.sub(r"</h[1-6]>", "</strong></p>", re.sub(r"<h[1-6]>", "<p><strong>", html))
