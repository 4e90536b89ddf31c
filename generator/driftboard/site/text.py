"""Users' and models' text, made fit for a page. None of it ever meets Python-Markdown.

A Markdown renderer takes the `*` of `2*3` for emphasis and the `>` of `>5 mg` for a quote, and it renumbers
lists. So a reply is shown as it was written, but for the few marks that cannot mean anything else.
"""

import re
from html import escape

_UNSHOWABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_BLOCK = re.compile(
    r"""^(?:
        ```(?P<language>\w*)[ ]*\n (?P<code>(?:(?!```).*\n)*) ```[ ]*
      | (?P<head>\|.*\|)[ ]*\n \|(?:[ ]*:?-{2,}:?[ ]*\|)+[ ]* (?P<rows>(?:\n\|.*\|[ ]*$)*)
      | (?:\#{2,6}|\#(?=[ ][A-Z]))[ ] (?P<heading>.+)
    )$\n?""",
    re.MULTILINE | re.VERBOSE,
)
# A mark counts only at the edge of a word, so that taking it out joins nothing.
_INLINE = re.compile(
    r"""(?<!\S)(?:
        \*\*(?P<strong>[^\s*](?:[^*\n]*[^\s*])?)\*\*
      | \*(?P<em>[^\W\d_](?:[^*\n]*[^\s*\d])?)\*
      | `(?P<code>[^`\n]+)`
    )(?=[.,;:!?]*(?!\S))""",
    re.VERBOSE,
)


def showable(text: str) -> str:
    """Text without lone surrogates, control characters, or marks that reorder what follows them."""
    return _UNSHOWABLE.sub("\ufffd", text)


def reply_html(text: str) -> str | None:
    """A reply as inert HTML, to be shown with its own line breaks. None if it has nothing to format."""
    if not any(mark in text for mark in "*`#|"):
        return None
    safe, parts, done = escape(showable(text), quote=False), [], 0
    for block in _BLOCK.finditer(safe):
        parts += [_inline(safe[done : block.start()]), _block(block)]
        done = block.end()
    html = "".join([*parts, _inline(safe[done:])])
    return None if html == safe else html


def _inline(text: str) -> str:
    return _INLINE.sub(lambda found: f"<{(tag := found.lastgroup or '')}>{found[tag]}</{tag}>", text)


def _block(found: re.Match[str]) -> str:
    if found["heading"]:
        return f"<p><strong>{_inline(found['heading'])}</strong></p>"
    if found["head"]:
        rows = "".join(_row(row, "td") for row in found["rows"].split("\n")[1:])
        return f"<table>{_row(found['head'], 'th')}{rows}</table>"
    language = f"<small>{found['language']}</small>\n" if found["language"] else ""
    return f"<pre>{language}{found['code']}</pre>"


def _row(line: str, tag: str) -> str:
    cells = re.split(r"(?<!\\)\|", line.rstrip()[1:-1])
    return f"<tr>{''.join(f'<{tag}>{_inline(cell.strip())}</{tag}>' for cell in cells)}</tr>"
