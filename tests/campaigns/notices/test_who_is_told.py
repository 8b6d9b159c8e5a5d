from datetime import date, timedelta

import pytest

from campaigns.members.services import joining
from campaigns.models import Role
from campaigns.notices.models import Notice
from campaigns.notices.selectors import current_notices
from campaigns.notices.services.mail_delivery import send_mail_due
from campaigns.talk.services import post_remark
from combat.challenges.services.beginning import approve_fight
from combat.challenges.services.calling_off import call_off
from combat.challenges.services.duels import accept
from combat.challenges.services.places import Candidate
from combat.fights.services.posts import edit_post, post_aside, post_story
from combat.refereeing.services.disputes import dismiss_dispute, dispute
from combat.refereeing.services.pauses import pause
from combat.refereeing.services.undo import undo
from combat.services.notices import notify_referees, remind
from palestra.hosting.worker import sweep_once
from tests.combat.duels import FUMBLE, HIT
from tests.factories import UserFactory, WarriorFactory, member
from warriors.creation.services.approval import approve, send_back, submit


def told(*users):
    return [sorted(current_notices(user).values_list("kind", flat=True)) for user in users]


def table(duel):
    return told(duel.ana, duel.ben, duel.referee)


def test_from_the_challenge_to_the_closing(duel):
    duel.campaign.fights_need_approval = True
    duel.campaign.save()
    duel.challenge()
    assert table(duel) == [[], ["challenge"], []]
    accept(user=duel.ben, fight=duel.fight, entry=Candidate(duel.blue))
    assert table(duel) == [[], [], ["approval"]]
    approve_fight(user=duel.referee, fight=duel.fight)
    assert table(duel) == [["turn"], [], []]
    duel.post(duel.referee, "intervene/", end="1", winner="blue", text="Foul play")
    assert table(duel) == [["ended"], ["ended"], ["closing"]]
    duel.decide(duel.referee)
    assert table(duel) == [["closed"], ["closed"], []]
    assert "victory to Brennus" in current_notices(duel.ana).get().data["news"]["en"]


def test_a_declined_challenge_tells_only_the_challenger(duel):
    call_off(user=duel.ben, fight=duel.challenge().fight)
    assert table(duel) == [["called_off"], [], []]


def test_a_ruling_goes_to_the_referees_who_may_give_it(duel, faces):
    duel.campaign.automatic_rulings = []
    duel.campaign.save()
    duel.campaign.members.filter(user=duel.ben).update(role=Role.REFEREE)
    faces.update(attack=[FUMBLE])
    duel.start().decide(duel.ana)
    assert table(duel) == [[], [], ["ruling"]]


def test_a_turn_sent_twice_and_the_talk_after_it_make_one_notice(duel):
    form = duel.start().form(duel.ana)
    for _ in range(2):
        duel.post(duel.ana, "decide/", **form)
    post_aside(user=duel.ana, fight=duel.fight, text="Take your time")
    assert duel.ben.notices.filter(kind="turn").count() == 1


def test_a_reaction_answered_by_a_preference_is_never_announced(duel, faces):
    duel.start().prefer(1, reaction="dodge")
    faces.update(attack=[HIT])
    duel.decide(duel.ana)
    assert duel.ben.notices.filter(kind="turn").count() == 1
    assert "react" not in current_notices(duel.ben).get().data["news"]["en"]


def test_an_undo_moves_the_notice_with_the_turn(duel):
    duel.start().decide(duel.ana)
    undo(user=duel.referee, fight=duel.fight, to=1, reason="Misclick")
    assert table(duel) == [["turn"], [], []]


def test_undoing_the_end_takes_back_its_notices(duel):
    duel.start().post(duel.referee, "intervene/", end="1", winner="blue", text="Foul play")
    undo(user=duel.referee, fight=duel.fight, to=1, reason="Too hasty")
    assert table(duel) == [["turn"], [], []]


def test_a_pause_silences_the_turn_until_the_worker_ends_it(duel, clock, post_office):
    pause(user=duel.referee, fight=duel.start().fight, until=date(2027, 3, 28), reason="Holiday")
    sweep_once()
    assert (table(duel), post_office.letters) == ([[], [], []], [])
    clock.shift(timedelta(days=2))
    assert sweep_once() == []
    assert post_office.subjects(duel.ana) == ["Your turn: Aulus against Brennus"]


def test_a_dispute_turns_to_the_referee_and_back(duel):
    duel.start().decide(duel.ana)
    post = duel.fight.posts.get(number=2)
    dispute(user=duel.ben, post=post, reason="Out of reach")
    assert table(duel) == [[], [], ["dispute"]]
    dismiss_dispute(user=duel.referee, post=post, reason="It stands")
    assert table(duel) == [[], ["turn"], []]


def test_a_reminder_and_an_alarm_are_given_once_and_go_with_their_question(duel):
    duel.start()
    for _ in range(2):
        remind(duel.now, duel.ana)
        remind(duel.now, duel.ben)
        notify_referees(duel.now)
        post_aside(user=duel.ben, fight=duel.fight, text="Well?")
    assert table(duel) == [["aside", "reminder", "turn"], [], ["aside", "overdue"]]
    assert Notice.objects.filter(kind__in=["reminder", "overdue"]).count() == 2
    duel.decide(duel.ana)
    assert table(duel) == [["aside"], ["turn"], ["aside"]]


@pytest.mark.parametrize(
    ("text", "count"),
    [("Ave, @íñigo.", 1), ("(@Íñigo) @ÍÑIGO", 1), ("me@Íñigo", 0), ("@Íñigos", 0), ("@stranger", 0)],
)
def test_a_mention_names_a_member(duel, text, count):
    member(duel.campaign, Role.SPECTATOR, username="Íñigo")
    UserFactory(username="stranger")
    post_remark(user=duel.ana, campaign=duel.campaign, text=text)
    assert Notice.objects.count() == count


def test_an_edit_takes_back_a_mention(duel):
    post = post_story(user=duel.ana, fight=duel.start().fight, text=f"@{duel.ben}, coward")
    assert told(duel.ben) == [["mention"]]
    edit_post(user=duel.ana, post=post, text=f"Look, @{duel.referee}")
    assert table(duel) == [["turn"], [], ["mention"]]


def test_a_private_question_reaches_nothing_of_the_rivals(duel, post_office):
    text = f"MARKER: may I trip @{duel.ben}, @{duel.referee}?"
    post_aside(user=duel.ana, fight=duel.start().fight, text=text, private_to=duel.ana)
    duel.decide(duel.ana)
    send_mail_due()

    assert "MARKER" in post_office.to(duel.referee)[0].get_content()
    assert ["MARKER" in letter.get_content() for letter in post_office.to(duel.ben)] == [False]
    assert "MARKER" not in str(list(duel.ben.notices.values()))


def test_a_warriors_way_to_approval(duel):
    warrior = WarriorFactory(campaign=duel.campaign, owner=duel.ana, status="draft")
    submit(user=duel.ana, warrior=warrior)
    assert table(duel) == [[], [], ["submitted"]]
    send_back(user=duel.referee, warrior=warrior, note="Another name")
    assert table(duel) == [["sent_back"], [], []]
    submit(user=duel.ana, warrior=warrior)
    approve(user=duel.referee, warrior=warrior)
    assert table(duel) == [["approved"], [], []]


def test_a_request_to_join_is_withdrawn_or_answered(duel):
    visitor = UserFactory()
    joining.ask_to_join(user=visitor, campaign=duel.campaign)
    joining.withdraw_request(user=visitor, campaign=duel.campaign)
    assert told(duel.referee) == [[]]
    asked = joining.ask_to_join(user=visitor, campaign=duel.campaign)
    assert told(duel.referee) == [["join_request"]]
    joining.answer_request(user=duel.referee, campaign=duel.campaign, request_id=asked.pk, accept=True)
    assert told(duel.referee, visitor) == [[], ["admitted"]]
