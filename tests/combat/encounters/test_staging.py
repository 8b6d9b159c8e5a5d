import pytest

from campaigns.notices.models import Kind
from combat.challenges.services.duels import accept
from combat.challenges.services.places import Candidate
from combat.models import Fight
from combat.models.tournaments import Tournament
from combat.tournaments import services as tournaments
from tests.combat.duels import words
from tests.combat.encounters.staged import allow_ambushes, each
from tests.combat.standings.finished_fights import answer_by_default, finish
from tests.notices import told
from warriors.sheets.selectors.numbers import Kit


def ambush(stage, **more):
    allow_ambushes(stage.red, stage.blue)
    stage.arrange([stage.red], [stage.blue], ambush="on", **more)


def test_an_ambush_begins_unasked_and_the_surprised_loses_his_first_action(stage):
    ambush(stage, title="The Ford", **each("surprised", [stage.red]))
    assert stage.waiting == ("turn", stage.ben)
    (notice,) = told(stage.ana, Kind.AMBUSHED)
    assert "The Ford · Aulus against Brennus" in notice
    assert "You were not asked" in notice


def test_a_warrior_who_does_not_allow_ambushes_is_asked(stage):
    allow_ambushes(stage.red)
    stage.arrange([stage.red], [stage.blue], ambush="on")
    assert stage.now.status == "proposed"
    assert (told(stage.ana, Kind.CHALLENGE), len(told(stage.ben, Kind.CHALLENGE))) == ([], 1)
    accept(user=stage.ben, fight=stage.fight, entry=Candidate(stage.blue, Kit(stage.blue.main)))
    assert stage.now.status == "live"


def test_consent_to_ambushes_does_not_accept_an_ordinary_fight(stage):
    allow_ambushes(stage.red, stage.blue)
    stage.arrange([stage.red], [stage.blue])
    assert list(stage.fight.combatants.values_list("accepted", flat=True)) == [False, False]


def test_an_ambush_sent_twice_makes_one_fight(stage):
    allow_ambushes(stage.red)
    wolf = stage.beast()
    stage.arrange([stage.red], [wolf], ambush="on", **each("manner", [wolf], "wary"))
    again = stage.arrange([stage.red], [wolf], ambush="on", text="Again")
    assert "no longer free" in words(again)
    assert "Again" in words(again)
    assert Fight.objects.get().combatants.get(house=True).manner == "wary"


def test_a_place_tires_all_but_the_exempt_and_later_edits_do_not_reach_it(stage):
    ambush(stage, place="mud", **each("exempt", [stage.blue]))
    stage.campaign.places.update(fatigue=5)
    before = [one.fatigue for one in stage.state.fighters]
    stage.play_to_round(2)
    assert [was - one.fatigue for was, one in zip(before, stage.state.fighters, strict=True)] == [2, 1]


@pytest.mark.parametrize("path", ["forum/", "replay/", "/", "/campaigns/{}/fights/"])
def test_the_title_is_shown_as_text(stage, path):
    ambush(stage, title="The <b>Ford</b>")
    page = stage.get(stage.ana, path.format(stage.campaign.pk)).content.decode()
    assert "The &lt;b&gt;Ford" in page
    assert "<b>Ford" not in page


def test_exports_know_the_title_the_place_and_the_surprise(stage):
    ambush(stage, title="The Ford", place="darkness", **each("surprised", [stage.red]))
    answer_by_default(stage)
    export = stage.get(None, "export.json").json()
    assert (export["fight"]["title"], export["fight"]["place"]["attacks"]) == ("The Ford", -10)
    assert [one["surprised"] for one in export["fighters"]] == [True, False]
    assert "Darkness" in words(stage.get(None, "forum/"))


def test_a_retired_place_or_a_long_title_is_refused_and_no_text_is_lost(stage):
    stage.campaign.places.filter(key="mud").update(retired=True)
    reply = stage.arrange([stage.red], [stage.blue], place="mud", title="x" * 500, text="At dusk")
    assert reply.context["form"].errors.keys() == {"place", "title"}
    assert "At dusk" in words(reply)
    assert not Fight.objects.exists()


@pytest.mark.parametrize("forbidden", [True, False])
def test_a_counter_offer_keeps_the_ban_on_stunts(stage, forbidden):
    ticks = {"no_stunts": "on"} if forbidden else {}
    stage.send(
        stage.ana, "challenge", f"/campaigns/{stage.campaign.pk}/challenge/", rival=stage.blue.pk, **ticks
    )
    stage.fight = Fight.objects.get()
    accept(user=stage.ben, fight=stage.fight, entry=Candidate(stage.blue, Kit(stage.blue.main)))
    accept(user=stage.ana, fight=stage.fight, entry=Candidate(stage.red))
    assert bool(stage.state.setup.stunts) != forbidden


def test_a_rematch_opens_with_the_ban_on_stunts(stage):
    fight = finish(stage.start(stunts=False))
    assert "no_stunts" in stage.form(
        stage.ana, "challenge", f"/campaigns/{stage.campaign.pk}/challenge/?again={fight.pk}"
    )


def test_a_tournament_passes_its_ban_on_stunts_to_its_matches(stage):
    path = f"/campaigns/{stage.campaign.pk}/tournaments/new/"
    stage.send(stage.referee, "announce", path, name="Cup", seeding="hand", no_stunts="on")
    cup = Tournament.objects.get()
    for warrior in (stage.red, stage.blue):
        tournaments.sign_up(user=warrior.owner, tournament=cup, warrior=warrior)
    tournaments.start(user=stage.referee, tournament=cup, order=[stage.red.pk, stage.blue.pk])
    stage.fight = Fight.objects.get()
    stage.url = stage.fight.get_absolute_url()
    for warrior in (stage.red, stage.blue):
        accept(user=warrior.owner, fight=stage.fight, entry=Candidate(warrior))
    assert (stage.now.status, stage.state.setup.stunts) == ("live", ())
    assert "takes no reinforcements" in words(stage.get(stage.referee, "reinforce/", follow=True))
