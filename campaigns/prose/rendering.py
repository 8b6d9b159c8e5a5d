"""Renders users' prose, which is stored as typed. Only the markup that the editor's help shows is read.

BBCode and indents are first replaced by numbered marks, which the Markdown parser turns back into their HTML.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from html import escape

import nh3
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from campaigns.prose.bbcode import Piece, find_pieces
from campaigns.prose.markdown import build_parser, line_at
from campaigns.prose.pictures import find_pictures
from campaigns.prose.secrets import find_secrets

# Unicode sets these code points aside for a program's own use. The "<" ends a bare address.
INLINE, BLOCK = "\ufdd0", "\ufdd1"
INLINE_MARK, BLOCK_MARK = re.compile(rf"<{INLINE}(\d+)>"), re.compile(rf"<{BLOCK}(\d+)>")
# An indent, unless it nests a list, and the empty place before a ">" that begins no quote, as in ">_<".
_KEPT = r"(?m)^(?:[ \t\xa0\u2003\u3000]++(?!{bullet} |$)|(?=>++[^ \n]))"
USUAL_BULLET = r"(?:[-+*]|[0-9]{1,3}[.)])"
KEPT_LINE_START = re.compile(_KEPT.format(bullet=r"\*"))
KEPT_PAGE_LINE_START = re.compile(_KEPT.format(bullet=USUAL_BULLET))


def _read_inline_mark(state: StateInline, silent: bool) -> bool:
    if not (mark := INLINE_MARK.match(state.src, state.pos)):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = state.env["html"][int(mark[1])]
    state.pos = mark.end()
    return True


def _read_block_mark(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    if not (mark := BLOCK_MARK.fullmatch(line_at(state, first))):
        return False
    state.push("html_block", "", 0).content = state.env["html"][int(mark[1])]
    state.line = first + 1
    return True


def _parser(headings: tuple[str, ...], **options: str) -> MarkdownIt:
    """`headings` are the tags for `#`, `##` and so on, which go below the page's own."""

    def lower_headings(state: StateCore) -> None:
        for token in state.tokens:
            if token.type in ("heading_open", "heading_close"):
                token.tag = headings[min(int(token.tag[1]), len(headings)) - 1]

    parser = build_parser(**options)
    parser.inline.ruler.push("mark", _read_inline_mark)
    parser.block.ruler.before("table", "mark", _read_block_mark)
    parser.core.ruler.push("lower_headings", lower_headings)
    return parser


_MARKDOWN = _parser(("h3", "h3", "h4"))
_PAGE_MARKDOWN = _parser(("h2", "h3", "h4"), list_start=rf"{USUAL_BULLET} +\S")
_CLEANER = nh3.Cleaner(
    tags={
        *("p", "br", "em", "strong", "u", "s", "small", "a", "blockquote", "cite", "ul", "ol", "li", "hr"),
        *("h2", "h3", "h4", "details", "summary", "table", "thead", "tbody", "tr", "th", "td", "img"),
    },
    attributes={"a": {"href", "title"}, "img": {"src", "alt", "width", "height", "loading"}, "ol": {"start"}},
    allowed_classes={"small": {"ooc"}, "details": {"spoiler"}, "a": {"picture", "unwritten"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow ugc noopener noreferrer",
)


@lru_cache(maxsize=512)
def to_html(text: str) -> SafeString:
    return _render(text, _MARKDOWN, KEPT_LINE_START, lambda _text: ())


def page_to_html(text: str, find_links: Callable[[str], Iterable[Piece]]) -> SafeString:
    """Render a lore page, which has links of its own, larger headings and the usual lists."""
    return _render(text, _PAGE_MARKDOWN, KEPT_PAGE_LINE_START, find_links)


def _render(
    text: str, parser: MarkdownIt, kept: re.Pattern[str], find_links: Callable[[str], Iterable[Piece]]
) -> SafeString:
    html: list[str] = []

    def mark(piece: str, is_block: bool = False) -> str:
        html.append(piece)
        return f"\n\n<{BLOCK}{len(html) - 1}>\n\n" if is_block else f"<{INLINE}{len(html) - 1}>"

    text = re.sub(f"[{INLINE}{BLOCK}]", "\ufffd", re.sub(r"\r\n?", "\n", text))
    marked, done = "", 0
    pieces = [*find_pictures(text), *find_links(text), *find_pieces(text)]
    for piece in sorted(pieces, key=lambda piece: piece.start):
        # Such as the [b] of [[b]].
        if piece.start < done:
            continue
        marked += text[done : piece.start] + mark(piece.html, piece.is_block)
        done = piece.end
        while piece.is_block and text.startswith(" ", done):
            done += 1
    marked = kept.sub(lambda indent: mark(_visible(indent[0])), marked + text[done:])
    return mark_safe(_CLEANER.clean(parser.render(marked, {"html": html})))


def _visible(indent: str) -> str:
    """Spaces that a browser does not collapse."""
    return indent.replace("\t", "\u2003\u2003").replace(" ", "\u2002")


def to_html_with_secrets(text: str) -> SafeString:
    """Render prose for a reader of all its secret parts. Each is set apart, under its readers' names."""
    html, done = "", 0
    for part in find_secrets(text):
        names = ", ".join(part.names)
        label = _("Secret for %(names)s") % {"names": names} if names else _("Secret for the referees")
        html += to_html(text[done : part.start].strip())
        html += f'<div class="secret"><p class="secret-label">{escape(label)}</p>'
        html += f"{to_html(part.words.strip())}</div>"
        done = part.end
    return mark_safe(html + to_html(text[done:].strip() if done else text))
