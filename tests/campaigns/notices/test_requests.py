"""Questions and requests reach whoever can answer them, and the answers come back."""

from datetime import timedelta

import pytest

from campaigns.models import Role
from campaigns.notices.models import Kind, Notice
from combat.fights.services.posts import edit_post, post_aside
from palestra.accounts.services import delete_account
from tests.combat.duels import Duel, words
from tests.factories import member
from tests.notices import told
from warriors.creation.services.rolling import retire
from warriors.downtime.services.rest import grant_rest
from warriors.downtime.services.study import answer_pupil, ask_master
from warriors.ownership.services import transfer_warrior
from warriors.rules.skills import SKILLS
from warriors.rules.techniques import TECHNIQUES
from warriors.rules.words import Words
from warriors.sheets.selectors.numbers import taught_styles
from warriors.styles.services import StyleDesign, propose_style, review_style


def test_every_kind_fits_its_column():
    assert max(map(len, Kind.values)) <= Notice._meta.get_field("kind").max_length


def test_a_private_question_and_its_answer(duel):
    fight = duel.challenge(anyone=True).fight
    for _ in range(2):
        question = post_aside(user=duel.ana, fight=fight, text="May I?", private_to=duel.ana, token="t")
    edit_post(user=duel.ana, post=question, text=f"May I, @{duel.referee}?")
    assert told(duel.referee) == [f"{duel.ana} asks you a private question | May I, @{duel.referee}?"]
    post_aside(user=duel.referee, fight=fight, text="You may", private_to=duel.ana)
    assert told(duel.ana) == [f"{duel.referee} answered you in private | You may"]
    assert (told(duel.referee), told(duel.ben)) == ([], [])


def test_open_talk_tells_the_table_once_an_hour_and_an_onlooker_tells_nobody(duel, clock):
    fight = duel.start().fight
    post_aside(user=member(duel.campaign, Role.SPECTATOR), fight=fight, text="Go on!")
    for text in ("Is it raining?", "Well?"):
        post_aside(user=duel.ana, fight=fight, text=text)
    heard = [f"{duel.ana} wrote in the side thread of your fight | Is it raining?"]
    assert [told(user, "aside") for user in (duel.referee, duel.ben, duel.ana)] == [heard, heard, []]
    clock.shift(timedelta(minutes=61))
    post_aside(user=duel.ana, fight=fight, text="Anyone?")
    assert len(told(duel.referee)) == 2


def test_a_deleted_account_takes_its_questions_along(duel):
    post_aside(user=duel.ana, fight=duel.start().fight, text="May I?", private_to=duel.ana)
    duel.ana.set_password("secret")
    delete_account(user=duel.ana, password="secret")
    assert not duel.referee.notices.filter(kind="question").exists()


@pytest.fixture
def school(db):
    """Brennus knows the Tiger, and Aulus could learn it."""
    duel = Duel(house_rules={"martial_arts": True})
    duel.red.skill_gains = dict.fromkeys(SKILLS, 90)
    duel.red.save()
    duel.tiger = taught_styles(duel.campaign).get(key="tiger")
    duel.blue.styles.add(duel.tiger)
    return duel


ASKED = ["Aulus asks for a master of the Tiger style"]


@pytest.mark.parametrize(("agreed", "said"), [(True, "has a master"), (False, "is refused as a pupil")])
def test_a_master_is_asked_and_answers(school, agreed, said):
    study = ask_master(user=school.ana, warrior=school.red, style=school.tiger, master=school.blue)
    assert (told(school.ben), told(school.referee)) == (ASKED, [])
    assert "Tigre" in told(school.ben, language="es")[0]
    answer_pupil(user=school.ben, study=study, agreed=agreed)
    assert (told(school.ben), told(school.ana)) == ([], [f"Aulus {said} of the Tiger style"])


def test_a_request_for_any_master_is_on_the_desk(school):
    ask_master(user=school.ana, warrior=school.red, style=school.tiger, master=None)
    desk = words(school.get(school.referee, "/desk/"))
    assert (told(school.referee), "Asks you to provide a master" in desk) == (ASKED, True)
    assert "Nothing waits for you" not in desk


def test_a_request_follows_its_master_and_ends_with_its_pupil(school):
    ask_master(user=school.ana, warrior=school.red, style=school.tiger, master=school.blue)
    heir = member(school.campaign)
    transfer_warrior(user=school.referee, warrior=school.blue, owner=heir)
    assert (told(school.ben, "pupil"), told(heir, "pupil")) == ([], ASKED)
    retire(user=school.ana, warrior=school.red)
    assert told(heir, "pupil") == []


def test_a_style_is_proposed_sent_back_and_approved(school):
    design = StyleDesign(Words(en="Heron", es="Garza"), Words(en="", es=""), tuple(TECHNIQUES)[:2])
    style = propose_style(user=school.ana, warrior=school.red, design=design)
    assert told(school.referee) == ["Aulus proposes a style: Heron"]
    review_style(user=school.referee, style=style, approved=False, note="Too strong")
    assert told(school.ana) == ["The referee asks for changes to the Heron style | Too strong"]
    propose_style(user=school.ana, warrior=school.red, design=design)
    review_style(user=school.referee, style=style, approved=True)
    assert (told(school.ana), told(school.referee)) == (["The Heron style is approved"], [])


def test_each_grant_of_rest_is_told(duel):
    grant_rest(user=duel.referee, campaign=duel.campaign, weeks=3)
    grant_rest(user=duel.referee, campaign=duel.campaign, weeks=1, warrior=duel.red)
    assert told(duel.ana) == [
        f"Aulus has been granted rest | {one}" for one in ("3 weeks pass.", "1 week passes.")
    ]
    assert len(told(duel.ben)) == 1
