"""Rolling a warrior, climbing, and what happens between bouts."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core import mail
from django.db import connection
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.notices.models import Notice
from campaigns.notices.services.mail_delivery import send_mail_due
from combat.deadlines.services.enforcement import enforce_deadline
from combat.engine.decisions import Answer, Option, Proposal
from combat.fights.services.playing import answer
from combat.models import Fight
from combat.selectors.states import state_of
from palestra.arena.models import Career
from palestra.arena.rules.ladder import LADDER
from palestra.arena.services import careers
from palestra.arena.services.bouts import begin_bout
from tests.combat.duels import CRITICAL, HIT, MISS, Forms, words
from tests.factories import UserFactory
from tests.palestra.arena.climbers import Climber
from warriors.models import Warrior
from warriors.sheets.selectors.numbers import Kit

pytestmark = pytest.mark.django_db


def test_a_visitor_sees_the_ladder_and_is_led_to_sign_up(client):
    page = client.get("/arena/")
    assert "Aurelia the Unbeaten" in words(page)
    assert Forms(page).found["next"] == ("/accounts/signup/", {"next": "/arena/"})
    assert not Campaign.objects.exists()


@pytest.mark.parametrize(("language", "word"), [("en", " of "), ("es", " de ")])
def test_the_next_step_sent_twice_as_it_stands_begins_the_first_bout(dice, language, word):
    ana = Climber(language)
    ana.next()
    assert ana.next().url == ana.fight.get_absolute_url()
    warrior = ana.warrior
    assert word in warrior.name
    assert (warrior.status, warrior.origin, warrior.main.key) == ("active", "rolled", "gladius")
    assert (ana.fight.status, ana.fight.rung, ana.fight.waits_for) == ("live", 1, ana.user)
    assert LADDER[0].greeting.inside(language) in ana.read(ana.fight.get_absolute_url())


def test_a_martial_artist_has_a_style_and_empty_hands(dice):
    fighter = state_of(Climber().begin("martial").fight).fighters[0]
    assert fighter.sheet.defence == 60 + 25
    assert (fighter.sheet.skills["martial_arts"], fighter.style, fighter.main) == (90, "tiger", None)


def test_his_own_name_and_kit_and_a_bad_one_keeps_them(dice):
    ana = Climber()
    ana.next()
    weapons = dict(ana.warrior.campaign.weapons.values_list("key", "pk"))
    own = {"name": "李慕白", "suggestion": "own", "main": weapons["halberd"]}
    refused = ana.next(**own)
    assert refused.status_code == 422
    assert "The main weapon takes both hands" in words(refused)
    assert Forms(refused).found["next"][1]["name"] == "李慕白"
    ana.next(**own, off="")
    assert (ana.warrior.name, ana.warrior.main.key, ana.warrior.off) == ("李慕白", "halberd", None)


def test_rerolls_keep_the_school_and_run_out():
    ana = Climber()
    ana.next(school="martial", mortal="on")
    for _ in range(5):
        ana.client.post("/arena/", ana.form("reroll"))
    assert (ana.career.school, ana.career.mortal, ana.warrior.status) == ("martial", True, "draft")
    assert 'id="reroll"' not in ana.read()
    assert ana.client.post("/arena/", {"step": "reroll", "warrior": ana.career.pk}).status_code == 422


def test_a_double_tap_makes_one_warrior_and_one_bout(dice):
    ana = Climber()
    for _step in ("roll", "enter"):
        form = ana.form()
        first, second = (ana.client.post("/arena/", form) for _ in range(2))
        assert first.url == second.url
    form = ana.give_up().form()
    assert ana.client.post("/arena/", form).url == ana.client.post("/arena/", form).url
    assert (ana.user.warriors.count(), Fight.objects.count()) == (1, 2)


def test_a_second_tap_after_the_bout_has_ended_begins_no_other(ana):
    form = ana.give_up().form()
    address = ana.client.post("/arena/", form).url
    ana.give_up()
    assert (ana.client.post("/arena/", form).url, Fight.objects.count()) == (address, 2)


@pytest.mark.parametrize("rung", ["3", "0", "-1", "11", ""])
def test_a_skipped_rung_is_refused(ana, rung):
    refused = ana.give_up().next(rung=rung)
    assert refused.status_code == 422
    assert "one rung at a time" in words(refused)
    assert Fight.objects.count() == 1


@pytest.mark.parametrize("step", ["fight", "rest", "train", "enter", "reroll"])
def test_anothers_warrior_is_refused(ana, ben, step):
    refused = ana.give_up().next(warrior=ben.give_up().career.pk, step=step)
    assert refused.status_code == 403
    assert "That warrior is not yours." in words(refused)


def test_everyone_faces_one_opponent_who_never_changes(ana, ben, dice):
    (tito,) = before = list(Warrior.objects.filter(house=True).values())
    assert ana.fight.combatants.get(number=1).warrior == ben.fight.combatants.get(number=1).warrior
    ana.win(dice)
    assert ben.fight.status == "live"
    ben.give_up()
    assert list(Warrior.objects.filter(house=True).values()) == before
    warrior = Warrior.objects.get(pk=tito["id"])
    assert (warrior.history.count(), warrior.injuries.count(), warrior.results.count()) == (0, 0, 0)
    assert LADDER[0].story.en in ana.read(warrior.get_absolute_url())


def test_a_victory_takes_the_rung_and_leads_on(ana, dice):
    ending = ana.win(dice).read(ana.fight.get_absolute_url())
    assert ana.fight.status == "closed"
    assert LADDER[0].beaten.en in ending
    assert f'href="/arena/?warrior={ana.career.pk}">On to the next rung' in ending
    assert (ana.career.rung, ana.career.bouts, ana.warrior.wins) == (1, 1, 1)
    assert "First Blood" in ana.read(ana.warrior.get_absolute_url())
    # Each d100 of experience was a 90, and each d6 a 1.
    assert (ana.warrior.attack_training, ana.warrior.defence_training) == (37, 37)
    assert f"{ana.warrior.name} improves" in ending
    assert "Tito improves" not in ending
    assert not Notice.objects.exists()


def test_a_victorys_week_is_trained_once(ana, dice, monkeypatch):
    monkeypatch.setattr("warriors.downtime.services.training.roll_die", lambda sides: sides)
    form = ana.win(dice).form()
    assert form["step"] == "train"
    ana.client.post("/arena/", form | {"skill": "defence"})
    assert "Trained Defence for a week: +6." in ana.read()
    assert "already spent" in words(ana.client.post("/arena/", form))
    assert (ana.warrior.defence_training, ana.form()["step"], ana.form()["rung"]) == (43, "fight", "2")


@pytest.mark.parametrize("blows", [0, 1])
def test_a_loss_costs_one_week_and_no_more(ana, blows):
    for _ in range(blows):
        ana.decide()
    ending = ana.give_up().read(ana.fight.get_absolute_url())
    assert LADDER[0].unbeaten.en in ending
    assert (ana.warrior.weeks, ana.warrior.weeks_left, ana.warrior.status) == (1, 0, "active")
    assert (ana.form()["step"], ana.form()["rung"]) == ("fight", "1")


def cut_down(climber, dice, damage):
    """Vesna's axe lands on the right arm."""
    climber.give_up().jump_to(2)
    climber.next()
    dice.update(attack=[CRITICAL], reaction=[MISS], location=[12], damage=[damage])
    climber.decide(option="pass")
    dice.clear()


def test_nobody_dies_or_loses_a_limb_and_rest_gives_the_sword_back(ana, dice):
    cut_down(ana, dice, 40)
    injury = ana.warrior.injuries.get()
    assert (ana.warrior.status, injury.kind, injury.weeks, ana.warrior.main) == ("active", "broken", 4, None)
    assert "surgeon saves the limb" in ana.read(ana.fight.get_absolute_url())
    assert ana.form()["step"] == "rest"
    ana.next()
    assert (ana.warrior.weeks, ana.warrior.weeks_left, ana.warrior.main.key) == (6, 0, "gladius")
    assert "no injury that rest would mend" in words(ana.next(do="rest"))


def test_he_may_fight_on_hurt(ana, dice):
    cut_down(ana, dice, 40)
    ana.next(do="fight")
    assert [one.location for one in state_of(ana.fight).fighters[0].sheet.injuries] == ["right_arm"]


def test_a_mortal_career_ends_in_death_and_another_begins(dice):
    ana = Climber().begin(mortal="on")
    cut_down(ana, dice, 40)
    assert ana.warrior.status == "dead"
    assert "died on the sand" in ana.read()
    ana.next()
    assert (ana.warrior.status, ana.career.mortal) == ("draft", False)


def test_a_mortals_victim_is_there_for_the_next_player(dice):
    Climber().begin(mortal="on").win(dice)
    assert Warrior.objects.get(house=True).status == "active"
    assert Climber().begin().fight.status == "live"


def test_the_whole_ladder_is_fought_as_it_was_calibrated(ana, dice):
    ana.change(characteristics=ana.warrior.characteristics | {"dex": 20})
    for rung in LADDER:
        opponents = state_of(ana.fight).fighters[1:]
        for pinned, planned in zip(opponents, rung.fighters, strict=True):
            ours, theirs = pinned.sheet, planned.sheet
            assert (ours.attack, ours.defence, ours.skills) == (theirs.attack, theirs.defence, theirs.skills)
            assert (ours.loadout.main, ours.styles) == (theirs.loadout.main, theirs.styles)
        ana.win(dice)
        while ana.form()["step"] in ("train", "rest"):
            ana.next()
        last = ana.next()
    assert (ana.career.rung, ana.career.bouts, ana.warrior.prizes.count()) == (10, 10, 4)
    assert last.url == f"/arena/apply/?warrior={ana.career.pk}"
    assert "has climbed the whole ladder" in words(ana.next(do="fight", rung=11))


def test_the_house_allows_a_complex_action_but_no_spell(ana, dice):
    def propose(action):
        asked = state_of(ana.fight).decision.id
        answer(
            user=ana.user, fight=ana.fight, reply=Answer(asked, Option("propose"), proposal=Proposal(action))
        )
        return ana.fight.question

    dice.update(attack=[HIT])
    assert propose(Option("spell", 1)) == "turn"
    assert propose(Option("attack", 1, "main")) == "go_ahead"


def test_an_abandoned_bout_closes_with_no_notice_and_no_mail(ana):
    ana.user.emailaddress_set.create(email=ana.user.email, verified=True, primary=True)
    for hours, status in ((60, "live"), (73, "closed")):
        enforce_deadline(ana.fight, timezone.now() + timedelta(hours=hours))
        assert ana.fight.status == status
    send_mail_due()
    assert (Notice.objects.count(), mail.outbox) == (0, [])
    assert (ana.warrior.losses, ana.warrior.weeks, ana.form()["step"]) == (1, 1, "fight")


def test_three_warriors_at_most_and_he_chooses_among_them(ana):
    first = ana.career
    for _ in range(2):
        ana.client.post("/arena/", ana.form(path="/arena/?new"))
        ana.next()
    assert ana.form(path=first.get_absolute_url())["warrior"] == str(first.pk)
    assert "You can keep 3 warriors" in words(ana.client.post("/arena/", {"school": "armed"}))


@pytest.mark.django_db(transaction=True)
def test_first_players_who_arrive_together_and_tap_twice_get_one_arena_and_a_bout_each(dice):
    def at_once(work, subjects):
        def run(subject):
            try:
                return work(subject)
            finally:
                connection.close()

        with ThreadPoolExecutor(len(subjects)) as pool:
            return set(pool.map(run, subjects))

    def begin(pk):
        career = Career.objects.get(pk=pk)
        return begin_bout(user=career.warrior.owner, career=career, rung=1)

    rolled = at_once(lambda user: careers.roll(user=user, school="armed"), UserFactory.create_batch(3) * 2)
    for career in rolled:
        careers.enter(user=career.warrior.owner, career=career, name="Galo", sex="", kit=Kit())
    bouts = at_once(begin, [career.pk for career in rolled] * 2)
    assert (len(rolled), len(bouts), Fight.objects.count()) == (3, 3, 3)
    assert (Campaign.objects.count(), Warrior.objects.filter(house=True).count()) == (1, 1)
