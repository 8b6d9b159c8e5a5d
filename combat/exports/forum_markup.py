"""Converts the site's own HTML to BBCode or Markdown. Only tags become markup: text is escaped."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html.parser import HTMLParser

Wrap = Callable[[str], str]

_SKIPPED_TAGS = {"svg", "details"}
_SYNONYMS = {"strong": "b", "em": "i", "ol": "ul", "div": "p", "pre": "p"}


@dataclass(frozen=True)
class Markup:
    """How one forum language escapes text and writes each tag."""

    name: str
    extension: str
    escape: Wrap
    line_break: str
    inline: Mapping[str, str]
    blocks: Mapping[str, Wrap]


def _markdown_text(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>#|~&]", r"\\\g<0>", text)
    # Any run of text may turn out to begin a line, where these would begin a list or underline a heading.
    text = re.sub(r"^( ?)([-+=])", r"\1\\\2", text)
    return re.sub(r"^( ?\d+)([.)])(?= |$)", r"\1\\\2", text)


def _bbcode_text(text: str) -> str:
    # Forums share no way to escape a bracket, so it gives way to its full-width twin.
    return text.replace("[", "\uff3b").replace("]", "\uff3d")


def _without_blank_lines(text: str) -> str:
    return re.sub(r"\n{2,}", "\n", text)


MARKUPS = {
    "bbcode": Markup(
        "BBCode",
        "txt",
        _bbcode_text,
        "\n",
        {"b": "[b]{}[/b]", "i": "[i]{}[/i]", "s": "[s]{}[/s]"},
        {
            "h1": "[b][u]{}[/u][/b]".format,
            "h2": "[b]{}[/b]".format,
            "p": str,
            "blockquote": "[quote]{}[/quote]".format,
            "ul": lambda text: f"[list]\n{_without_blank_lines(text)}\n[/list]",
            "li": "[*]{}".format,
        },
    ),
    "markdown": Markup(
        "Markdown",
        "md",
        _markdown_text,
        "  \n",
        {"b": "**{}**", "i": "*{}*", "s": "~~{}~~"},
        {
            "h1": "# {}".format,
            "h2": "## {}".format,
            "p": str,
            "blockquote": lambda text: "> " + text.replace("\n", "\n> "),
            "ul": _without_blank_lines,
            "li": lambda text: "- " + text.replace("\n", "\n  "),
        },
    ),
}


class _Writer(HTMLParser):
    """Converts HTML as it is fed.

    It keeps a stack of open tags, each with its text so far and, for a user's link, its address.
    """

    def __init__(self, markup: Markup) -> None:
        super().__init__()
        self.markup = markup
        self.open: list[tuple[str, list[str], str]] = [("", [], "")]

    def write(self, text: str) -> None:
        written = self.open[-1][1]
        if written and written[-1].endswith((" ", "\n")):
            text = text.lstrip(" ")
        if text:
            written.append(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        # A card's small print is on a line of its own.
        if tag in ("br", "hr") or (tag == "small" and not given):
            self.write(self.markup.line_break)
        if tag not in ("br", "hr"):
            address = given.get("href") if "ugc" in (given.get("rel") or "") else ""
            self.open.append((tag, [], address or ""))

    def handle_data(self, data: str) -> None:
        lines = data.split("\n") if any(tag == "pre" for tag, *_ in self.open[-2:]) else [data]
        escaped = (self.markup.escape(re.sub(r"\s+", " ", line)) for line in lines)
        self.write(self.markup.line_break.join(escaped))

    def handle_endtag(self, tag: str) -> None:
        if tag != self.open[-1][0]:
            return
        _, written, address = self.open.pop()
        text, tag = "".join(written), _SYNONYMS.get(tag, tag)
        if tag in _SKIPPED_TAGS:
            self.write(" ")
        elif tag in self.markup.blocks and text.strip():
            self.write(f"\n\n{self.markup.blocks[tag](_tidy(text))}\n\n")
        elif tag in self.markup.inline and (core := text.strip()):
            self.write(text.replace(core, self.markup.inline[tag].format(core), 1))
        else:
            address = self.markup.escape(address)
            self.write(f"{text} ({address})" if address and address != text else text)


def _tidy(text: str) -> str:
    return re.sub(r" {0,3}\n(?: *\n)+", "\n\n", text).strip()


def to_markup(html: str, markup: Markup) -> str:
    writer = _Writer(markup)
    writer.feed(html)
    writer.close()
    return _tidy("".join(writer.open[0][1])) + "\n"
