import re
from html import unescape

import pytest
from django.utils.html import escape
from markdown_it import MarkdownIt

from campaigns.prose.markup import MARKUPS, to_markup
from campaigns.prose.rendering import to_html
from combat.fights.services.posts import post_story
from tests.combat.duels import words
from tests.combat.exports.sample_fights import begin_fight, finish
from tests.factories import WarriorFactory, martial_campaign

TRAPS = ["[img]x[/img]", "<b>x</b>", "![a](b)", "# x", "- x", "1. x", "*x* _y_ `z`", "&amp;", "---", "> x\\"]


@pytest.mark.parametrize("text", [*TRAPS, "Íñigo 李慕白 ¡¡!!"])
def test_text_stays_text(text):
    html = f"<p>{escape(text)}</p>"
    shown = MarkdownIt().render(to_markup(html, MARKUPS["markdown"]))
    assert re.findall("<[^>]*>", shown) == ["<p>", "</p>"]
    assert unescape(shown) == f"<p>{text}</p>\n"
    assert (
        to_markup(html, MARKUPS["bbcode"])
        == text.replace("[img]x[/img]", "\uff3bimg\uff3dx\uff3b/img\uff3d") + "\n"
    )


def test_prose_keeps_its_emphasis_and_shows_where_its_links_go():
    html = to_html("**Hail**, *you*\n[there](https://example.org/)\n\n* one\n* two")
    assert to_markup(html, MARKUPS["bbcode"]) == (
        "[b]Hail[/b], [i]you[/i]\nthere (https://example.org/)\n\n[list]\n[*]one\n[*]two\n[/list]\n"
    )
    assert to_markup(html, MARKUPS["markdown"]) == (
        "**Hail**, *you*  \nthere (https://example.org/)\n\n- one\n- two\n"
    )


def test_a_fight_is_shown_to_copy_and_can_be_downloaded(db):
    duel = begin_fight()
    post_story(user=duel.ana, fight=duel.fight, text="[/quote] </textarea>")
    finish(duel)
    file = duel.get(None, "forum/?download")
    assert file["Content-Disposition"] == f'attachment; filename="fight-{duel.fight.pk}.txt"'
    text = file.content.decode()
    assert "[quote]\uff3b/quote\uff3d </textarea>[/quote]" in text
    assert f"Seed: {duel.fight.seed}" in text
    page = duel.get(None, "forum/?as=nonsense")
    assert text in words(page)
    assert page.content.count(b"</textarea>") == 1


def test_a_sheet(db, client):
    warrior = WarriorFactory(campaign=martial_campaign(), name="*李慕白*")
    address = f"/warriors/{warrior.pk}/forum/?as=markdown&download"
    text = client.get(address, headers={"accept-language": "en"}).content.decode()
    assert text.startswith("# \\*李慕白\\*\n")
    assert all(part in text for part in ("STR **12**", "- HP **12**", "## Martial arts"))
    hidden = WarriorFactory(campaign__public=False)
    assert client.get(f"/warriors/{hidden.pk}/forum/").status_code == 404


def test_numbers_scene_breaks_and_links_within_the_site_survive_the_copy():
    html = to_html("37. Eso.\n\n***\n\n[list=1][*]a[*]b[/list]\n\n[sheet](/warriors/3/)")
    assert to_markup(html, MARKUPS["bbcode"], "https://club.example") == (
        "37. Eso.\n\n* * *\n\n[list=1]\n[*]a\n[*]b\n[/list]\n\nsheet (https://club.example/warriors/3/)\n"
    )
