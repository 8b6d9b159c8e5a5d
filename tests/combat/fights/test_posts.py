import pytest
from bs4 import BeautifulSoup

from campaigns.models import Role
from tests.combat.duels import FUMBLE, HIT, words
from tests.factories import member


@pytest.mark.parametrize("name", ["story", "aside"])
def test_prose_sent_twice_is_posted_once_and_takes_no_turn(duel, name):
    form = duel.form(duel.ben, name) | {"text": "The crowd roars"}
    assert [duel.post(duel.ben, f"{name}/", **form).status_code for _ in range(2)] == [302, 302]
    assert words(duel.get(None)).count("The crowd roars") == 1
    assert duel.waiting == ("turn", duel.ana)


@pytest.mark.parametrize("name", ["story", "aside"])
@pytest.mark.parametrize("text", ["", "x" * 20_001], ids=["empty", "long"])
def test_empty_or_overlong_prose_is_refused_and_kept(duel, name, text):
    before, response = duel.trace, duel.post(duel.ana, f"{name}/", text=text)
    assert (response.status_code, duel.trace) == (422, before)
    assert text in words(response)


def test_a_spectator_talks_only_at_the_side(duel):
    watcher = member(duel.campaign, Role.SPECTATOR)
    assert [duel.post(watcher, path, text="Go").status_code for path in ("aside/", "story/")] == [302, 403]


def test_a_private_question_and_its_answer_never_reach_the_rival(duel):
    duel.post(duel.ana, "aside/", text="MARKER asked", private="on")
    duel.post(duel.referee, "aside/", text="MARKER answered", to=duel.ana.pk)
    for user in (duel.ana, duel.referee):
        assert words(duel.get(user)).count("MARKER") == 2
    edit = f"posts/{duel.fight.posts.filter(private=True).first().pk}/edit/"
    for user in (duel.ben, None):
        for path in ("", "?side=all", "?revision=0", edit, "/", "/desk/", f"/campaigns/{duel.campaign.pk}/"):
            assert "MARKER" not in words(duel.get(user, path, headers={"hx-request": "true"}))


def test_the_referees_reply_opens_on_whoever_asked_in_private(duel):
    def reader(path=""):
        return duel.form(duel.referee, "aside", path)["to"]

    assert reader() == ""
    duel.post(duel.ana, "aside/", text="May I feint?", private="on")
    duel.post(duel.ben, "aside/", text="May I run?", private="on")
    duel.post(duel.ben, "aside/", text="Good luck")
    assert reader() == str(duel.ben.pk)
    links = BeautifulSoup(duel.get(duel.referee, "/desk/").text, "html.parser").select("a[href*='#side-']")
    assert {reader(link["href"]) for link in links} == {str(duel.ana.pk), str(duel.ben.pk)}

    duel.post(duel.referee, "aside/", text="No", to=duel.ben.pk)
    assert reader() == str(duel.ana.pk)
    duel.post(duel.referee, "aside/", text="Yes", to=duel.ana.pk)
    duel.post(duel.ben, "aside/", text="Shall we?")
    assert reader() == ""


@pytest.mark.parametrize("text", ["I meant that", ""])
def test_editing_a_fumble_changes_only_the_words(duel, dice, text):
    dice.update(attack=[FUMBLE], suggestion=[8])
    duel.decide(duel.ana, text="Watch this")
    before, edit = (duel.trace, duel.state), f"posts/{duel.fight.posts.get(number=2).pk}/edit/"
    assert duel.post(duel.ben, edit, text="Oops").status_code == 403
    duel.post(duel.ana, edit, text=text)
    page = words(duel.get(None))
    assert "Words edited" in page
    assert "die no. 0" in page
    assert "fumble" in page.lower()
    assert "Watch this" not in page
    assert (duel.trace, duel.state) == before


def test_a_pasted_card_stays_text(duel):
    duel.post(duel.ana, "story/", text='<div class="forged">Critical</div>')
    for response in (duel.get(None), duel.post(duel.ana, "/preview/", text='<div class="forged">')):
        assert b'<div class="forged"' not in response.content
        assert b"&lt;div class=" in response.content


@pytest.mark.parametrize("copied", [str, lambda card: card.get_text()], ids=["html", "text"])
def test_a_real_card_pasted_as_prose_is_the_players_text(duel, dice, copied):
    def post(number):
        return BeautifulSoup(duel.get(None).text, "html.parser").select_one(f"#post-{number}")

    dice.update(attack=[HIT])
    duel.decide(duel.ana)
    card = post(2).select_one(".roll-card")

    duel.post(duel.ana, "story/", text=copied(card))

    [prose] = post(3).select(".prose")
    assert all(said in prose.text for said in card.select_one(".roll-headline").stripped_strings)
    assert prose.select("[class], [style], svg, details") == []
    assert post(3).select(".roll-card") == []
