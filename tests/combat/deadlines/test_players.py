"""A player's clock."""

import pytest
from allauth.account.models import EmailAddress

from combat.deadlines.services import enforcement
from combat.engine import events as ev
from combat.engine.effects import Effect
from combat.fights.services.playing import offer_draw
from combat.fights.services.posts import post_story
from combat.models import Fight
from combat.orders import services as orders
from combat.policies.standing_orders import Order
from combat.refereeing.services.undo import undo
from combat.selectors.states import events_of
from palestra.accounts.services import delete_account
from palestra.practice.services import practise
from tests.combat.deadlines.fake_clock import answer, at, configure, notice_kinds, post_acts
from tests.combat.duels import HIT, Duel, words
from tests.factories import PASSWORD
from warriors.rules.body import Injury


def test_one_reminder_goes_at_four_fifths_of_48_hours(duel, clock, mailoutbox):
    EmailAddress.objects.create(user=duel.ana, email=duel.ana.email, primary=True, verified=True)
    assert duel.now.due == at(48)
    clock.runs_to(38.39)
    assert notice_kinds(duel.ana) == ["turn"]
    clock.runs_to(38.4)
    clock.runs_to(47)
    assert (notice_kinds(duel.ana), notice_kinds(duel.ben), post_acts(duel)) == (["reminder", "turn"], [], [])
    (letter,) = (one for one in mailoutbox if "Time is running out" in one.subject)
    assert "Deadline: Sun 28 Mar, 12:00 UTC" in letter.body
    answer(duel, duel.ana)
    assert (notice_kinds(duel.ana), duel.now.due) == ([], at(47 + 48))


def test_on_expiry_the_clock_takes_the_default_and_says_so(duel, clock):
    clock.runs_to(47.999)
    assert post_acts(duel) == []
    clock.runs_to(48)
    (taken,) = (
        event.option
        for event in events_of(duel.fight)
        if isinstance(event, ev.Answered) and event.option.do == "attack"
    )
    assert (taken.target, taken.hand) == (1, "main")
    assert (duel.waiting, duel.now.due) == (("turn", duel.ben), at(96))
    for page in (duel.get(None), duel.get(duel.ben, "/notices/")):
        assert "Time ran out, so the clock made this choice for Aulus." in words(page)


def test_a_worker_that_comes_second_does_nothing(duel, clock):
    seen_by_both = Fight.objects.get(pk=duel.fight.pk)
    clock.runs_to(48)
    after = duel.trace
    enforcement.enforce_deadline(seen_by_both, at(48))
    assert (duel.trace, post_acts(duel)) == (after, ["clock"])


def test_a_worker_that_comes_just_after_the_player_does_nothing(duel, clock):
    seen_by_worker = Fight.objects.get(pk=duel.fight.pk)
    clock.machine.move_to(at(48), tick=False)
    answer(duel, duel.ana)
    enforcement.enforce_deadline(seen_by_worker, at(48))
    assert (post_acts(duel), duel.waiting) == ([], ("turn", duel.ben))


def test_a_worker_that_fails_halfway_leaves_the_deadline_to_the_next(duel, clock, monkeypatch):
    before = duel.trace
    with monkeypatch.context() as patched:
        patched.setattr(enforcement, "play_automatic", lambda locked: 1 / 0)
        clock.runs_to(48)
    assert duel.trace == before
    clock.sweep()
    assert post_acts(duel) == ["clock"]


def miss_twice(duel, clock):
    clock.runs_to(48)
    answer(duel, duel.ben)
    clock.runs_to(96)


def test_two_misses_running_forfeit_the_fight_without_harm(duel, clock):
    duel.impose(Effect("injury", on=0, injury=Injury("left_arm", "severed")))
    assert duel.state.fighters[0].injuries
    miss_twice(duel, clock)
    assert (post_acts(duel), duel.now.winner) == (["clock", "timeout"], "blue")
    assert "the clock takes Aulus out, unharmed" in words(duel.get(None))
    answer(duel, duel.referee)
    duel.red.refresh_from_db()
    assert (duel.red.status, duel.red.losses, duel.red.injuries.count()) == ("active", 1, 0)


def test_misses_with_a_turn_between_them_do_not_forfeit(duel, clock):
    clock.runs_to(48)
    for user in (duel.ben, duel.ana, duel.ben):
        answer(duel, user)
    clock.runs_to(96)
    assert (post_acts(duel), duel.now.status) == (["clock", "clock"], "live")


@pytest.mark.parametrize(("misses", "expected"), [(1, ["timeout"]), (3, ["clock"] * 2), (0, ["clock"] * 2)])
def test_a_campaign_chooses_how_many_misses_forfeit(duel, clock, misses, expected):
    configure(duel, misses=misses)
    clock.runs_to(48)
    if duel.now.status == "live":
        answer(duel, duel.ben)
        clock.runs_to(96)
    assert post_acts(duel) == expected


@pytest.mark.parametrize(("misses", "warned"), [(2, True), (3, False), (0, False)])
def test_the_clock_warns_when_the_next_miss_would_forfeit(duel, clock, misses, warned):
    configure(duel, misses=misses)
    clock.runs_to(48)
    answer(duel, duel.ben)
    for page in (duel.get(duel.ana), duel.get(duel.ana, "/notices/")):
        assert ("Missing the next deadline too forfeits the fight." in words(page)) == warned


def test_a_missed_reaction_is_taken_by_reflex(duel, clock, dice):
    duel.prefer(1, reaction="ask")
    dice["attack"] = [HIT]
    answer(duel, duel.ana)
    assert duel.waiting == ("reaction", duel.ben)
    clock.runs_to(48)
    assert (post_acts(duel), duel.waiting) == (["clock"], ("turn", duel.ben))


def test_standing_orders_miss_nothing(duel, clock):
    orders.give_orders(user=duel.ben, fight=duel.fight, fighter=1, orders=[Order("always", "pass")])
    clock.runs_to(48)
    assert (post_acts(duel), duel.waiting, duel.now.due) == (["clock", "orders"], ("turn", duel.ana), at(96))


def test_a_referee_can_undo_the_clocks_forfeit(duel, clock):
    miss_twice(duel, clock)
    undo(user=duel.referee, fight=duel.fight, to=duel.now.thread_length - 1, reason="She was ill")
    assert (duel.now.status, duel.waiting, duel.now.due) == ("live", ("turn", duel.ana), at(144))
    clock.runs_to(144)
    assert duel.now.status == "live"


def test_the_clocks_forfeit_can_be_undone_again_after_it_is_brought_back(duel, clock):
    miss_twice(duel, clock)
    forfeit = duel.now.thread_length
    for to, status in ((forfeit - 1, "live"), (forfeit, "over"), (forfeit - 1, "live")):
        undo(user=duel.referee, fight=duel.fight, to=to, reason="She was ill")
        assert duel.now.status == status
    assert duel.waiting == ("turn", duel.ana)


def test_an_undo_does_not_hand_the_house_a_player_who_forfeited_and_then_deleted_her_account(duel, clock):
    miss_twice(duel, clock)
    forfeit = duel.now.thread_length
    delete_account(user=duel.ana, password=PASSWORD)
    undo(user=duel.referee, fight=duel.fight, to=forfeit - 1, reason="She was ill")
    assert (duel.state.fighters[0].forfeited, duel.waiting) == (True, ("close", None))


def test_after_an_undo_the_thread_home_deadline_and_notice_name_one_player(duel, clock):
    clock.runs_to(10)
    post = answer(duel, duel.ana)
    clock.runs_to(50)
    assert notice_kinds(duel.ben) == ["reminder", "turn"]
    undo(user=duel.referee, fight=duel.fight, to=post.number - 1, reason="A slip")
    assert "Waiting for Aulus" in words(duel.get(None))
    assert [list(duel.get(user, "/").context["waiting"]) for user in (duel.ana, duel.ben)] == [
        [duel.fight],
        [],
    ]
    assert (notice_kinds(duel.ana), notice_kinds(duel.ben)) == (["turn"], [])
    assert duel.ana.notices.get(superseded=False).due == duel.now.due == at(98)
    clock.runs_to(58)
    assert post_acts(duel) == ["undo"]
    clock.runs_to(98)
    assert duel.fight.posts.get(act="clock").combatant.player == duel.ana


@pytest.mark.parametrize("ruled", ["accept", "refuse"])
def test_proposing_and_withdrawing_does_not_restart_his_clock(duel, clock, ruled):
    clock.runs_to(20)
    answer(duel, duel.ana, "propose")
    clock.runs_to(25)
    answer(duel, duel.referee, ruled)
    if ruled == "accept":
        clock.runs_to(30)
        answer(duel, duel.ana, "withdraw")
    # Only the referee's five hours are added.
    assert (duel.waiting, duel.now.due) == (("turn", duel.ana), at(53))


def test_a_last_minute_proposal_buys_a_fifth_of_the_time_and_only_once(duel, clock):
    for hour in (47, 56):
        clock.runs_to(hour)
        answer(duel, duel.ana, "propose")
        answer(duel, duel.referee, "refuse")
        assert duel.now.due == at(47 + 9.6)


def test_nothing_else_that_is_short_of_a_turn_restarts_it(duel, clock):
    clock.runs_to(20)
    post_story(user=duel.ana, fight=duel.fight, text="I circle him.")
    offer_draw(user=duel.ana, fight=duel.fight, fighter=0)
    duel.prefer(0, reaction="ask")
    duel.impose(Effect("knock_down", on=0))
    assert duel.now.due == at(48)


def test_a_campaign_may_only_have_its_referee_told(duel, clock):
    configure(duel, on_turn="tell")
    clock.runs_to(48)
    clock.runs_to(500)
    assert (post_acts(duel), duel.waiting, notice_kinds(duel.referee)) == (
        [],
        ("turn", duel.ana),
        ["overdue"],
    )
    assert duel.referee.notices.count() == 1
    desk = duel.get(duel.referee, "/desk/")
    assert (desk.context["overdue"], desk.context["waiting_count"]()) == ([duel.fight], 1)
    assert "overdue since" in words(desk)
    answer(duel, duel.ana)
    assert (notice_kinds(duel.referee), duel.get(duel.referee, "/desk/").context["overdue"]) == ([], [])


def test_with_no_deadline_nothing_happens(duel, clock):
    configure(duel, turn_hours=0)
    clock.runs_to(5000)
    assert (duel.now.due, post_acts(duel), notice_kinds(duel.ana)) == (None, [], ["turn"])


def test_practice_has_no_clock(duel, clock):
    fight = practise(user=duel.ana, school="swordsman")
    clock.runs_to(5000)
    fight.refresh_from_db()
    assert (fight.due, fight.status, fight.posts.exclude(act="").count()) == (None, "live", 0)


def test_the_clock_plays_a_missed_turn_in_the_manner_that_his_orders_name(clock, dice):
    duel = Duel()
    duel.campaign.stunts.create(key="free_gift", name_en="Free gift", modifier=20, damage=5)
    duel.start()
    given = [Order("round_at_least", "ask_turn", 1), Order("always", "best")]
    orders.give_orders(user=duel.ana, fight=duel.fight, fighter=0, orders=given)
    assert duel.waiting == ("turn", duel.ana)
    clock.runs_to(48)
    assert [e.stunt for e in events_of(duel.fight) if isinstance(e, ev.Attacked)] == ["free_gift"]
