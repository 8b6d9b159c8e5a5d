"""The demo's second campaign, which plays with the martial arts."""

from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.rules.house_rules import HouseRules
from combat.challenges.services.places import Candidate
from combat.engine import events as ev
from combat.engine.decisions import Answer, Option
from combat.engine.state import State, Terms
from combat.models import Fight
from combat.selectors.states import events_of
from palestra.demo import fights
from palestra.demo.people import DemoCampaign
from palestra.house_rules.services import change_house_rules
from warriors.downtime.services.rest import grant_rest
from warriors.downtime.services.study import ask_master
from warriors.models import Warrior
from warriors.sheets.selectors.numbers import taught_styles

MONK_SKILLS = {"brawl_attack": 85, "brawl_parry": 70, "grapple": 80, "martial_arts": 92}


def play(referee: User, first: User, second: User) -> None:
    description = _("A demonstration of the martial arts: holds, throws and the nine styles.")
    ground = DemoCampaign.found(referee, _("The Monastery of the Pass"), description, [first, second])
    rules, automatic = HouseRules(martial_arts=True, lethal=False), ground.campaign.automatic_rulings
    change_house_rules(user=referee, campaign=ground.campaign, rules=rules, automatic_rulings=automatic)
    styles = {style.key: style for style in taught_styles(ground.campaign)}

    def monk(player: User, name: str, values: tuple[int, ...], style: str) -> Candidate:
        sheet = {"attack": 50, "defence": 55, "skills": MONK_SKILLS, "styles": [styles[style]]}
        return Candidate(ground.veteran(player, name, values, **sheet), style=style)

    crane = monk(first, "Mei", (11, 15, 13, 17, 14, 14, 13), "crane")
    bear = monk(second, "Batu", (16, 16, 17, 11, 11, 10, 9), "bear")

    def attempt() -> Fight:
        fight = fights.start_duel(
            crane, bear, Terms(), _("*She bows.*"), _("*He bows lower, and spreads his arms.*")
        )
        fights.play_out(fight, referee, _wrestle)
        return fight

    fights.retry_until(attempt, _shows_a_hold_and_a_technique)
    _study(ground, crane.warrior, bear.warrior, "bear")


def _wrestle(state: State) -> tuple[Answer, str] | None:
    asked, grab = state.decision, Option("grapple", 0)
    if not asked or grab not in asked.options or state.fighters[1].hold:
        return None
    return Answer(asked.id, grab), _("I close in, and reach for whatever she leaves near.")


def _shows_a_hold_and_a_technique(fight: Fight) -> bool:
    return {ev.HoldTaken, ev.TechniqueUsed} <= set(map(type, events_of(fight)))


def _study(ground: DemoCampaign, pupil: Warrior, master: Warrior, key: str) -> None:
    """Leave a pupil's request waiting on the master's home page."""
    grant_rest(user=ground.referee, campaign=ground.campaign, weeks=3)
    assert pupil.owner
    master.refresh_from_db()
    ask_master(
        user=pupil.owner, warrior=pupil, style=taught_styles(ground.campaign).get(key=key), master=master
    )
