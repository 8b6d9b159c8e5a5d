"""The Markdown of prose: the rules that the editor's help shows, narrowed so that fiction stays as typed."""

import re
from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt, rules_block, rules_core, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis

BlockRule = Callable[[StateBlock, int, int, bool], bool]

# The parser drops whatever is nested deeper than 20 levels, and a list takes two.
MAX_LEVEL = 12
ADDRESS = re.compile(r"https?://\S|mailto:\S|/(?![/\\])", re.IGNORECASE)
MAY_HAVE_ADDRESS = re.compile(r"://|mailto:|www\.", re.IGNORECASE)
AFTER_WWW = re.compile(r"""^[\w-]+\.\w[^][\s<>()]*(?<![.,;:!?»"'])""")
LINK_START = re.compile(r"\[ *(?:[^][\s]|\[[^][]*\])(?:[^][]|\[[^][]*\])*\]\((?! *\))")


class Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Take only real addresses, so that `[Ana](laughing)` is no link."""
        return bool(ADDRESS.match(url))

    def normalizeLinkText(self, link: str) -> str:
        return link


def line_at(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _only_at(start: str, rule: BlockRule) -> BlockRule:
    """Narrow a rule to the lines that begin with the pattern `start`."""
    pattern = re.compile(start)

    def narrowed(state: StateBlock, first: int, end: int, silent: bool) -> bool:
        applies = state.level < MAX_LEVEL and pattern.match(line_at(state, first))
        return bool(applies) and rule(state, first, end, silent)

    return narrowed


def _table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """End a table at the first row with another number of cells, since the usual rule drops the excess."""

    def bars(number: int) -> int:
        return line_at(state, number).strip().removeprefix("|").removesuffix("|").count("|")

    if "|" not in line_at(state, first) or not rules_block.table(state, first, end, True):
        return False
    last = next((number for number in range(first, end) if bars(number) != bars(first)), end)
    return silent or rules_block.table(state, first, last, False)


def _asterisks(state: StateInline, silent: bool) -> bool:
    """Read emphasis from asterisks alone, and not from those that multiply."""
    start, known = state.pos, len(state.delimiters)
    if state.src[start] != "*" or not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start], state.src[state.pos : state.pos + 1]
    for delimiter in state.delimiters[known:]:
        delimiter.open &= not (before.isalnum() or before == ")")
        delimiter.close &= not (after.isdigit() or after == "(")
    return True


def _link(state: StateInline, silent: bool) -> bool:
    """Read a link only if it has both words and an address."""
    return bool(LINK_START.match(state.src, state.pos)) and rules_inline.link(state, silent)


def _linkify(state: StateCore) -> None:
    """The usual rule takes a third of a post's time even when it finds nothing."""
    if MAY_HAVE_ADDRESS.search(state.src):
        rules_core.linkify(state)


def _with_scheme(_linkifier: object, found: Any) -> None:
    found.url = f"https://{found.url}"


def build_parser(list_start: str = r"\* +\S") -> MarkdownIt:
    parser = Parser("zero", {"breaks": True, "linkify": True})
    parser.enable(["blockquote", "heading", "hr", "list", "table"])
    parser.enable(["emphasis", "link", "linkify", "newline", "strikethrough"])
    interrupts = ["paragraph", "blockquote"]
    blocks = parser.block.ruler
    blocks.at("blockquote", _only_at(r">+ +\S", rules_block.blockquote), {"alt": [*interrupts, "list"]})
    blocks.at("heading", _only_at(r"#+ +[^#\s]", rules_block.heading), {"alt": interrupts})
    blocks.at("list", _only_at(list_start, rules_block.list_block), {"alt": interrupts})
    blocks.at("table", _table, {"alt": ["paragraph"]})
    parser.inline.ruler.at("emphasis", _asterisks)
    parser.inline.ruler.at("link", _link)
    parser.core.ruler.at("linkify", _linkify)
    # Guessing addresses would make a link of "fin.Es", a full stop with its space left out.
    assert parser.linkify
    parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})
    parser.linkify.add("//", None)
    parser.linkify.add("www.", {"validate": AFTER_WWW, "normalize": _with_scheme})
    return parser
