"""One thing is edited in two tabs, and both are saved."""

import pytest
from django.urls import reverse

from tests.combat.duels import Duel, Forms, words

pytestmark = pytest.mark.django_db

WARNING = "changed while you had it open"


def edit_form(response):
    return next(fields for _action, fields in Forms(response).found.values() if "drawn" in fields)


@pytest.fixture
def duel():
    return Duel().start()


@pytest.fixture
def gladius(duel):
    weapon = duel.red.main
    return weapon, reverse("edit_weapon", args=[duel.campaign.pk, weapon.pk])


def test_the_second_is_warned_keeps_its_words_and_undoes_nothing(duel, gladius):
    weapon, path = gladius
    tab = edit_form(duel.get(duel.referee, path))
    duel.post(duel.referee, path, **tab | {"attack": 17, "notes": "Short"})

    second = duel.post(duel.referee, path, **tab | {"notes": "Short and\r\nsharp", "defence": 3})

    weapon.refresh_from_db()
    assert (second.status_code, weapon.notes) == (422, "Short")
    assert f"{WARNING}: Notes, Attack bonus." in words(second)
    assert words(second).count("Saved meanwhile") == words(second).count("Saved meanwhile: Short") == 1
    assert duel.post(duel.referee, path, **edit_form(second)).status_code == 302
    weapon.refresh_from_db()
    assert (weapon.attack, weapon.defence, weapon.notes) == (17, 3, "Short and\nsharp")


def test_the_same_change_made_twice_is_no_clash(duel, gladius):
    _weapon, path = gladius
    tab = edit_form(duel.get(duel.referee, path)) | {"attack": 17}
    assert [duel.post(duel.referee, path, **tab).status_code for _ in range(2)] == [302, 302]


def test_an_old_tab_does_not_make_a_private_campaign_public(duel):
    path = reverse("campaign_settings", args=[duel.campaign.pk])
    tab = edit_form(duel.get(duel.referee, path))
    duel.post(duel.referee, path, **{name: value for name, value in tab.items() if name != "public"})

    second = duel.post(duel.referee, path, **tab | {"name": "Capua"})
    duel.post(duel.referee, path, **edit_form(second))

    duel.campaign.refresh_from_db()
    assert (duel.campaign.name, duel.campaign.public) == ("Capua", False)


def test_a_post_edited_in_two_tabs_shows_both_texts(duel):
    duel.decide(duel.ana, text="I lunge")
    path = f"posts/{duel.fight.posts.get(number=2).pk}/edit/"
    tab = edit_form(duel.get(duel.ana, path))
    duel.post(duel.ana, path, **tab | {"text": "I <b>leap</b>"})

    second = duel.post(duel.ana, path, **tab | {"text": "I crawl"})

    assert edit_form(second)["text"] == "I crawl"
    assert "Saved meanwhile: I &lt;b&gt;leap" in second.text
    assert duel.fight.posts.get(number=2).text == "I <b>leap</b>"


def test_two_amendments_of_one_number_clash():
    duel = Duel()
    path = reverse("amend_warrior", args=[duel.red.pk])
    tab = edit_form(duel.get(duel.referee, path)) | {"reason": "Drill"}
    duel.post(duel.referee, path, **tab | {"attack": 70})

    assert "Saved meanwhile: 70" in words(duel.post(duel.referee, path, **tab | {"attack": 60}))
    assert duel.post(duel.referee, path, **tab | {"defence": 60}).status_code == 302
