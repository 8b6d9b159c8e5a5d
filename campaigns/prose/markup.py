"""Converts the site's HTML to BBCode, Markdown or plain text. Only tags become markup: text is escaped."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import count
from urllib.parse import quote, unquote

Wrap = Callable[[str], str]

_SKIPPED_TAGS = {"svg", "details"}
_SYNONYMS = {"strong": "b", "em": "i", "div": "p", "pre": "p", "h3": "h2", "h4": "h2", "summary": "p"}
_CELL_SEPARATOR = " | "
_KEPT_IN_ADDRESSES = "%/:?#@!$&'()*+,;="
# A closing tag, or one that forums read without one.
_BBCODE_TAG = re.compile(
    r"\[(/[^][]*|(?:\*|b|i|u|s|br|hr|code|color|font|img|list|media|quote|size|spoiler|url)"
    r"(?:[= ][^][]*)?)\]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Markup:
    """How one language escapes text and writes each tag."""

    name: str
    extension: str
    escape: Wrap
    line_break: str
    inline: Mapping[str, str]
    blocks: Mapping[str, Wrap]
    # How a link's address is written, so that it still works.
    address: Wrap = str


def _markdown_text(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>#|~&]", r"\\\g<0>", text)
    # Any run of text may turn out to begin a line, where these would begin a list or underline a heading.
    text = re.sub(r"^( ?)([-+=])", r"\1\\\2", text)
    return re.sub(r"^( ?\d+)([.)])(?= |$)", r"\1\\\2", text)


def _bbcode_text(text: str) -> str:
    # Forums share no way to escape a tag, so its brackets give way to their full-width twins.
    return _BBCODE_TAG.sub("\uff3b\\1\uff3d", text)


def _markdown_address(address: str) -> str:
    return address if _markdown_text(address) == address else f"<{address}>"


def _numbered(items: str) -> str:
    numbers = count(1)
    return re.sub(r"(?m)^[-•] ", lambda _bullet: f"{next(numbers)}. ", _without_blank_lines(items))


def _quoted(text: str) -> str:
    return "> " + text.replace("\n", "\n> ")


def _without_blank_lines(text: str) -> str:
    return re.sub(r"\n{2,}", "\n", text)


MARKUPS = {
    "bbcode": Markup(
        "BBCode",
        "txt",
        _bbcode_text,
        "\n",
        {
            "b": "[b]{}[/b]",
            "i": "[i]{}[/i]",
            "s": "[s]{}[/s]",
            "u": "[u]{}[/u]",
            "cite": "{}:",
            "ooc": "(({}))",
        },
        {
            "h1": "[b][u]{}[/u][/b]".format,
            "h2": "[b]{}[/b]".format,
            "p": str,
            "blockquote": "[quote]{}[/quote]".format,
            "ul": lambda text: f"[list]\n{_without_blank_lines(text)}\n[/list]",
            "ol": lambda text: f"[list=1]\n{_without_blank_lines(text)}\n[/list]",
            "li": "[*]{}".format,
            "hr": str,
            "tr": str,
            "table": _without_blank_lines,
            "spoiler": "[spoiler]{}[/spoiler]".format,
        },
    ),
    "markdown": Markup(
        "Markdown",
        "md",
        _markdown_text,
        "  \n",
        {"b": "**{}**", "i": "*{}*", "s": "~~{}~~", "cite": "{}:", "ooc": "(({}))"},
        {
            "h1": "# {}".format,
            "h2": "## {}".format,
            "p": str,
            "blockquote": _quoted,
            "ul": _without_blank_lines,
            "ol": _numbered,
            "li": lambda text: "- " + text.replace("\n", "\n  "),
            "hr": str,
            "tr": str,
            "table": lambda text: _without_blank_lines(text).replace("\n", "  \n"),
            "spoiler": _quoted,
        },
        _markdown_address,
    ),
}
# For mail and the inbox. A spoiler cannot be folded there, so it is left to the page.
PLAIN_TEXT = Markup(
    "Text",
    "txt",
    str,
    "\n",
    {"s": "~~{}~~", "cite": "{}:", "ooc": "(({}))"},
    {
        **dict.fromkeys(("h1", "h2", "p", "hr", "tr"), str),
        "blockquote": "«{}»".format,
        "ul": _without_blank_lines,
        "ol": _numbered,
        "li": "• {}".format,
        "table": _without_blank_lines,
        "spoiler": lambda _text: "[Spoiler]",
    },
)


class _Writer(HTMLParser):
    """Converts HTML as it is fed.

    It keeps a stack of open tags, each with its text so far and its attributes.
    """

    def __init__(self, markup: Markup, origin: str) -> None:
        super().__init__()
        self.markup, self.origin = markup, origin
        self.open: list[tuple[str, list[str], dict[str, str]]] = [("", [], {})]

    def write(self, text: str) -> None:
        written = self.open[-1][1]
        if written and written[-1].endswith((" ", "\n")):
            text = text.lstrip(" ")
        if text:
            written.append(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        # A card's small print is on a line of its own.
        if tag == "br" or (tag == "small" and not given):
            self.write(self.markup.line_break)
        elif tag == "hr":
            self.write(f"\n\n{self.markup.blocks['hr']('* * *')}\n\n")
        elif tag == "img":
            self.write(self.markup.escape(f"({given['alt']})" if given.get("alt") else ""))
        elif tag in ("th", "td") and "".join(self.open[-1][1]).strip():
            self.write(_CELL_SEPARATOR)
        if tag not in ("br", "hr", "img"):
            self.open.append((tag, [], given))

    def handle_data(self, data: str) -> None:
        lines = data.split("\n") if any(tag == "pre" for tag, *_ in self.open[-2:]) else [data]
        escaped = (self.markup.escape(re.sub(r"[ \t\r\n]+", " ", line)) for line in lines)
        self.write(self.markup.line_break.join(escaped))

    def handle_endtag(self, tag: str) -> None:
        if tag != self.open[-1][0]:
            return
        _, written, given = self.open.pop()
        text, tag = "".join(written), _SYNONYMS.get(tag, tag)
        if given.get("class") in ("ooc", "spoiler"):
            tag = given["class"]
        if tag in _SKIPPED_TAGS:
            self.write(" ")
        elif tag in self.markup.blocks and text.strip():
            self.write(f"\n\n{self.markup.blocks[tag](_tidy(text))}\n\n")
        elif tag in self.markup.inline and (core := text.strip()):
            self.write(text.replace(core, self.markup.inline[tag].format(core), 1))
        elif address := self._address(given):
            forms = (address, unquote(address), address.removeprefix("https://"))
            is_bare = text in map(self.markup.escape, forms)
            self.write(
                self.markup.address(address) if is_bare else f"{text} ({self.markup.address(address)})"
            )
        else:
            self.write(text)

    def _address(self, given: dict[str, str]) -> str:
        """The whole address of a user's link, or nothing for any other tag."""
        address = quote(given.get("href", ""), _KEPT_IN_ADDRESSES) if "ugc" in given.get("rel", "") else ""
        return self.origin + address if address.startswith("/") else address


def _tidy(text: str) -> str:
    return re.sub(r" {0,3}\n(?: *\n)+", "\n\n", text).strip()


def to_markup(html: str, markup: Markup, origin: str = "") -> str:
    """Convert `html`. `origin` completes the addresses of users' links within the site."""
    writer = _Writer(markup, origin)
    writer.feed(html)
    writer.close()
    return _tidy("".join(writer.open[0][1])) + "\n"
