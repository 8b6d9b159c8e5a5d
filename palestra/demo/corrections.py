"""The demo's corrected duel: one turn undone, and another disputed."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.services.places import Candidate
from combat.engine.decisions import Answer, Option
from combat.engine.state import Terms
from combat.fights.services.playing import answer
from combat.models import Fight, Post
from combat.refereeing.services.disputes import dispute
from combat.refereeing.services.undo import undo
from combat.selectors.fights import part_in
from palestra.demo import fights
from palestra.demo.people import DemoCampaign


def play(ground: DemoCampaign, players: Sequence[User]) -> Fight:
    first, second = (
        Candidate(
            ground.veteran(
                player,
                name,
                (12, 14, 14, 12, 11, dexterity, 10),
                attack=55,
                defence=50,
                kit=ground.kit("gladius", "buckler", "hard_leather"),
                description=description,
            )
        )
        for player, name, dexterity, description in (
            (players[0], "Casia", 15, _("A scribe's runaway apprentice, who knows every rule by heart.")),
            (players[1], "Nuño", 11, _("He has never lost an argument, though he has lost some teeth.")),
        )
    )
    fight = fights.start_duel(
        first, second, Terms(friendly=True), _("Blunt edges, and no hard feelings."), ""
    )
    slip = _answer(fight, ground.referee, Option("pass"), _("I lunge before he has found his footing."))
    reason = _("She meant to attack, and chose the wrong action. We take it again.")
    undo(user=ground.referee, fight=fight, to=(slip.number or 1) - 1, reason=reason)
    blow = _answer(fight, ground.referee, None, _("This time, the lunge."))
    dispute(user=players[1], post=blow, reason=_("Should a turn that was posted not stand?"))
    return fight


def _answer(fight: Fight, referee: User, option: Option | None, text: str) -> Post:
    part = part_in(referee, fight)
    asked, player = part.state.decision, part.awaited and part.awaited.player
    assert asked
    assert player
    return answer(user=player, fight=fight, reply=Answer(asked.id, option or asked.default), text=text)
