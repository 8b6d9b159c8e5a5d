"""Narrating, acting for a player, pausing, and disputes."""

from datetime import timedelta

import pytest

from campaigns.models import Role
from combat.fights.services.lapsed_pauses import resume_lapsed_pauses
from combat.models import Fight
from combat.models.fights import today
from combat.selectors.fights import part_in
from palestra.home.selectors import waiting_count
from tests.combat.duels import HIT, words
from tests.factories import member

pytestmark = pytest.mark.django_db


def counts(duel):
    return [waiting_count(user) for user in (duel.ana, duel.ben, duel.referee)]


def pause(duel, days=3):
    return duel.post(duel.referee, "intervene/", pause="1", until=today() + timedelta(days), text="Holidays")


def disputed(duel):
    duel.decide(duel.ana)
    path = f"posts/{duel.fight.posts.latest('pk').pk}/"
    assert path in words(duel.get(duel.ben))
    duel.post(duel.ben, path, **duel.form(duel.ben, "dispute", path) | {"text": "He was prone"})
    return path


def test_an_interested_referee_narrates_once(duel):
    duel.campaign.members.filter(user=duel.referee).delete()
    duel.campaign.members.filter(user=duel.ana).update(role=Role.REFEREE)
    form = duel.form(duel.ana, "narrate", "intervene/") | {"text": "Rain falls"}
    duel.post(duel.ana, "intervene/", **form)
    duel.post(duel.ana, "intervene/", **form)
    assert [post.voice for post in duel.fight.posts.filter(text="Rain falls")] == ["interested"]


def test_playing_a_house_warrior_is_no_interest(duel):
    member(duel.campaign, Role.REFEREE)
    duel.fight.combatants.filter(number=1).update(player=duel.referee, house=True)
    part = part_in(duel.referee, duel.now)
    assert (part.referees, part.referee_voice) == (True, "referee")


def test_the_referee_acts_for_a_player_with_a_reason(duel):
    form = duel.form(duel.referee, "stand-in", "act-for/")
    assert duel.post(duel.referee, "decide/", **form).status_code == 422
    assert duel.post(duel.ben, "decide/", **form | {"text": "Mine"}).status_code == 403
    assert duel.post(duel.referee, "decide/", **form | {"text": "She is away"}).status_code == 302
    assert "The referee makes this choice for Aulus" in words(duel.get(duel.ana))
    trace = duel.trace
    duel.post(duel.referee, "decide/", **form | {"text": "She is away"})
    assert (duel.trace, duel.waiting) == (trace, ("turn", duel.ben))


def test_acting_for_a_player_shows_nothing_of_his_preferences(duel, dice):
    duel.prefer(1, reaction="ask")
    dice["attack"] = [HIT]
    duel.decide(duel.ana)
    offered = set()
    for wanted in ("dodge", "parry_main", "parry_off"):
        duel.prefer(1, reaction=wanted)
        offered.add(duel.form(duel.referee, "stand-in", "act-for/")["option"])
    assert len(offered) == 1


def test_a_pause_holds_everyone_and_ends_on_its_date(duel):
    form = duel.form(duel.ana)
    pause(duel)
    trace = duel.trace
    assert "The fight is paused" in words(duel.post(duel.ana, "decide/", **form))
    pause(duel)
    assert (duel.trace, counts(duel), duel.waiting) == (trace, [0, 0, 0], ("paused", None))
    assert "Holidays" in words(duel.get(duel.referee, "/desk/"))
    Fight.objects.update(paused_until=today())
    assert counts(duel) == [1, 0, 0]
    assert (resume_lapsed_pauses(), resume_lapsed_pauses(), duel.waiting) == (1, 0, ("turn", duel.ana))
    assert duel.post(duel.ana, "decide/", **form).status_code == 302


@pytest.mark.parametrize("days", [0, 366])
def test_a_pause_needs_a_date_within_a_year(duel, days):
    assert (pause(duel, days).status_code, duel.now.is_suspended) == (422, False)


@pytest.mark.parametrize("hold", [pause, disputed])
def test_the_heading_of_a_held_fight_says_paused(duel, hold):
    assert ">Under way</span>" in duel.get(duel.ana).text
    hold(duel)
    page = duel.get(duel.ana).text
    assert (">Paused</span>" in page, "Under way" in page) == (True, False)


def test_the_referee_resumes_early(duel):
    pause(duel)
    assert duel.post(duel.ana, "resume/").status_code == 403
    duel.post(duel.referee, "resume/")
    assert duel.waiting == ("turn", duel.ana)


def test_a_dismissed_post_is_not_disputed_again(duel):
    path = disputed(duel)
    assert counts(duel) == [0, 0, 1]
    assert "Settle the dispute" in words(duel.get(duel.referee))
    assert "open already" in words(duel.post(duel.ana, path, act="dispute", text="Me too"))
    assert duel.post(duel.ana, path, act="dismiss", text="No").status_code == 403
    form = duel.form(duel.referee, f"dismiss-{duel.fight.pk}", "/desk/")
    assert duel.post(duel.referee, path, **form | {"text": "He was not"}).url == "/desk/"
    assert counts(duel) == [0, 1, 0]
    assert "cannot be disputed again" in words(duel.post(duel.ben, path, act="dispute", text="Still"))
    assert not duel.now.is_suspended


def test_undoing_the_post_settles_its_dispute(duel):
    path = disputed(duel)
    duel.post(duel.referee, path, **duel.form(duel.referee, "undo", path) | {"text": "True"})
    assert (duel.now.dispute, counts(duel)) == (None, [1, 0, 0])
