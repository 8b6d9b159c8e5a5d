import re
from html import unescape
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError
from hypothesis import assume, given
from hypothesis import strategies as st

from campaigns.notices import discord
from campaigns.notices.wording import excerpt
from campaigns.prose.fields import check_prose
from campaigns.prose.markup import MARKUPS, to_markup
from campaigns.prose.mentions import mentioned
from campaigns.prose.rendering import to_html

INPUTS = Path(__file__).with_name("inputs")
AS_TYPED = ["asterisks", "bracket-speaker", "dialogue", "link", "numbers", "signs"]


def typed(name):
    return (INPUTS / f"prose-{name}.txt").read_text().strip()


def shown(text):
    return unescape(re.sub("<[^>]*>", "", to_html(text)))


@pytest.mark.parametrize("name", AS_TYPED)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_fiction_is_as_typed_in_pages_mail_discord_and_the_forum_copy(name, newline):
    text = typed(name).replace("\n", newline)
    assert shown(text).split() == text.split()
    assert excerpt(text).split() == text.split()
    assert to_markup(to_html(text), MARKUPS["bbcode"]).split() == text.split()
    read_by_discord = re.sub(r"(?m)^> |<(?=http)|(?<=bcd)>|\\(?=.)", "", discord.quote_prose("Ana", text))
    assert read_by_discord.split() == ["Ana:", *text.split()]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2*3+4*5",
            "a_b_c _d_",
            "[Ana](riendo) no",
            ">_<",
            "#1 del torneo",
            "`x` y ```",
            "a\\b \\* c",
            "&amp; <b>",
        ),
        *(
            "Título\n===",
            "[b]sin cerrar",
            "fin.Es así",
            "[x]: https://example.org",
            "1) uno",
            "[url=javascript:x]y[/url]",
        ),
    ],
)
def test_what_the_help_does_not_list_is_not_markup(text):
    assert shown(text).split() == text.split()


@given(st.text("aé1 \n\t-+.:_[]()<&!\\`=", max_size=60))
def test_no_character_is_lost(text):
    assume(not re.search(r"(?m)^\s*([-_]\s*){3,}$", text))  # A scene break.
    assert shown(text).split() == text.split()


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (typed("indent"), "<p>\u2003\u2003Segundo párrafo, con <em>sangría</em>.</p>"),
        (typed("link"), '<a href="https://example.org/ver?v=_a_-21bcd"'),
        (typed("bbcode"), "<strong>Golpeo</strong> y <em>río</em>."),
        (typed("bbcode"), "<blockquote><p>Ven</p>"),
        ("[quote=Ana]Ven[/quote]", "<cite>Ana</cite>"),
        ("[B]a\n\nb[/B]", "<strong>b</strong>"),
        ("[spoiler]x[/spoiler]", '<details class="spoiler">'),
        ("[ooc]x[/ooc]", '<small class="ooc">x</small>'),
        ("* a\n* b", "<li>b</li>"),
        ("# a", "<h3>a</h3>"),
        ("| a | b |\n|---|---|\n| 1 | 2 |", "<td>2</td>"),
        ("ve a www.example.org/a.", '<a href="https://www.example.org/a"'),
    ],
)
def test_what_the_help_lists_is_markup(text, html):
    assert html in to_html(text).replace(">\n<", "><")


@pytest.mark.parametrize("text", ["[private=ana]x[/private]", "[PRIVADO]x", "x[/private]"])
def test_a_secret_is_refused_where_it_would_not_be_kept(text):
    with pytest.raises(ValidationError, match="hides nothing"):
        check_prose(text)


@pytest.mark.parametrize("line", (INPUTS / "mentions.txt").read_text().splitlines())
def test_a_mention_may_touch_punctuation(line):
    assert "bruno" in mentioned(line, ["bruno", "carla"])


@pytest.mark.parametrize(
    "text", ["ana@bruno.example", "@brunoso", "@bruno.diaz", "https://example.org/@bruno"]
)
def test_an_address_or_a_longer_name_is_no_mention(text):
    assert "bruno" not in mentioned(text, ["bruno", "bruno.diaz"])
