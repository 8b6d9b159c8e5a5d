"""The demo's duels: one closed, one about to start, and an open challenge."""

from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.services.duels import challenge
from combat.challenges.services.places import Candidate
from combat.engine.decisions import Answer, Proposal
from combat.engine.options import PROPOSE
from combat.engine.state import State, Terms
from combat.fights.services.posts import post_aside
from combat.models import Fight, Post
from combat.selectors.states import state_of
from palestra.demo import fights
from palestra.demo.people import DemoCampaign

WANTED_POST_COUNT = range(15, 51)
CHARGING_ROUND = 2


def finished(ground: DemoCampaign, ana: User, bruno: User) -> Fight:
    livia = ground.veteran(
        ana,
        "Livia",
        (13, 13, 15, 15, 12, 13, 12),
        attack=62,
        defence=55,
        kit=ground.kit("broadsword", "round_shield", "hard_leather"),
        description=_("A ferryman's daughter, who came to the sand to pay off his boat."),
    )
    ordono = ground.veteran(
        bruno,
        "Ordoño",
        (15, 14, 17, 11, 10, 11, 8),
        attack=64,
        defence=52,
        kit=ground.kit("battle_axe", "buckler", "bezainted"),
        description=_("He felled oaks for twenty years, and says that this is lighter work."),
    )

    def attempt() -> Fight:
        charged = False

        def tactics(state: State) -> tuple[Answer, str] | None:
            nonlocal charged
            asked = state.decision
            if charged or state.round < CHARGING_ROUND or not asked or asked.default.do != "attack":
                return None
            charged = True
            reply = Answer(asked.id, PROPOSE, proposal=Proposal(asked.default, charge=True))
            return reply, _("I back off to the wall, and cross the sand at a run.")

        words = _("They say that nobody has lasted five rounds against you. I can count higher.")
        reply = _("Bring a shield, then. A good one.")
        fight = fights.start_duel(Candidate(livia), Candidate(ordono), Terms(), words, reply)
        post_aside(
            user=ana, fight=fight, text=_("A charge is not in the book of stunts. What would it cost me?")
        )
        post_aside(user=ground.referee, fight=fight, text=_("15, as a rule. Propose it on your turn."))
        fights.play_out(fight, ground.referee, tactics)
        return fight

    def worthy(fight: Fight) -> bool:
        injured = any(fighter.injuries for fighter in state_of(fight).fighters)
        return injured and fight.posts.filter(kind=Post.Kind.PLAY).count() in WANTED_POST_COUNT

    return fights.retry_until(attempt, worthy)


def about_to_start(ground: DemoCampaign, carla: User, dario: User) -> Fight:
    spear, mace = (
        ground.kit("long_spear", "", "hard_leather"),
        ground.kit("light_mace", "buckler", "hard_leather"),
    )
    nerea = ground.rolled(carla, "Nerea", _("She keeps every foe at the length of an oar."), spear)
    teobaldo = ground.rolled(dario, "Teobaldo", _("A bell-ringer, dismissed for too much zeal."), mace)
    entries = [Candidate(ground.approved(warrior)) for warrior in (nerea, teobaldo)]
    return fights.start_duel(
        entries[0], entries[1], Terms(), _("At noon, by the east gate."), _("I will be there.")
    )


def add_pending_items(ground: DemoCampaign, ana: User, bruno: User) -> None:
    """Add an open challenge for the campaign's page, and a warrior that awaits the referee's approval."""
    kit = ground.kit("trident", "", "padding")
    marcio = ground.approved(ground.rolled(bruno, "Marcio", _("A fisherman in a poor season."), kit))
    terms = Terms(first_blood=True, friendly=True)
    challenge(user=bruno, entry=Candidate(marcio), rival=None, terms=terms, text=_("Anyone at all."))
    ground.rolled(
        ana, "Íñigo", _("Livia's younger brother, who will not be told."), ground.kit("scimitar", "dagger")
    )
