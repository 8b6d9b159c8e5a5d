"""Takes a forum's or a web page's markup out of a cell."""

import html
import re

_TAGS = (
    "b|i|u|s|color|size|font|center|left|right|align|url|code|table|strong|em|span|div|p|a|"
    "small|big|sub|abbr|mark|img|highlight"
)
_MARKUP = re.compile(rf"\[/?(?:{_TAGS})(?:[= ][^\[\]]*)?\]|</?(?:{_TAGS})(?: [^<>]*)?>|\*\*", re.I)
# Pictures and the marks of footnotes go with whatever they hold.
_NOT_TEXT = re.compile(
    r"\[(sup|img)(?:[= ][^\[\]]*)?\][^\[\]]*\[/\1\]|<sup(?: [^<>]*)?>[^<>]*</sup>"
    r"|!\[[^\[\]]*\]\([^()]*\)|\[\^\w+\]|[⁰¹²³⁴-⁹]",
    re.I,
)
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(?<![\w*`~])(__|[*_`])([^\s*_`][^*_`]*)\1(?![\w*`])")
_ANY_SIGN = re.compile(r"[\[<*_`⁰¹²³⁴-⁹]")
# An HTML parser takes minutes over a cell of deeply nested tags. The result is only ever shown as text.
_HTML_TAG = re.compile(r"<(sup|script|style)\b.*?(?:</\1>|\Z)|</?[a-z][^<>]*>", re.I | re.S)
_BREAK = re.compile(r"\[br\]|<br ?/?>|</(?:p|div|li)>", re.I)


def strip_markup(text: str) -> str:
    """The text without bold, colours, links, pictures or footnote marks, in BBCode, Markdown or HTML."""
    if not _ANY_SIGN.search(text):
        return text.strip()
    plain = _MARKUP.sub("", _LINK.sub(r"\1", _NOT_TEXT.sub("", _BREAK.sub("\n", text))))
    return _EMPHASIS.sub(r"\2", plain).strip()


def bbcode_text(cell: str) -> str:
    return _unescape(strip_markup(cell))


def html_text(cell: str) -> str:
    """What a browser would show of a cell, whatever its tags."""
    cell = _HTML_TAG.sub("", _BREAK.sub("\n", cell))
    return _NOT_TEXT.sub("", _unescape(cell)).strip()


def _unescape(text: str) -> str:
    return re.sub(r"&#?\w{1,8};", lambda code: html.unescape(code[0]), text).strip()
