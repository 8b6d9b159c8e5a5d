"""A tournament seeded by hand, in the order of `warriors`, and short ways to play it."""

from combat.challenges.services.duels import accept
from combat.challenges.services.places import Candidate
from combat.engine.decisions import Answer
from combat.engine.state import Terms
from combat.fights.services.playing import answer
from combat.refereeing.services.interventions import end_fight
from combat.selectors.states import state_of
from combat.tournaments import services
from combat.tournaments.progress import advance_all
from combat.tournaments.selectors import Bracket
from tests.combat.duels import Duel

NAMES = ("Cato", "Drusa", "Egeria", "Felix", "Gaius")


class TournamentDriver(Duel):
    def __init__(self, entrants=4, format="knockout", seeding="hand", **campaign):
        super().__init__(**campaign)
        self.warriors = [self.red, self.blue, *(self.warrior(name) for name in NAMES[: entrants - 2])]
        self.tournament = services.announce(
            user=self.referee,
            campaign=self.campaign,
            name="Ludi",
            format=format,
            seeding=seeding,
            terms=Terms(),
        )
        self.url = self.tournament.get_absolute_url()
        for warrior in self.warriors:
            services.sign_up(user=warrior.owner, tournament=self.tournament, warrior=warrior)

    def open(self):
        services.start(user=self.referee, tournament=self.tournament, order=[one.pk for one in self.warriors])
        return self

    def advance(self):
        advance_all(campaign=self.campaign)

    @property
    def bracket(self):
        self.tournament.refresh_from_db()
        return Bracket(self.tournament)

    @property
    def called(self):
        """The seeds of each open match that has its fight."""
        return [one.pairing.seeds for one in self.bracket.bracket_matches if one.is_open and one.match.fight]

    def match(self, *seeds):
        return next(one.match for one in self.bracket.bracket_matches if one.pairing.seeds == seeds)

    def begin(self, *seeds):
        fight = self.match(*seeds).fight
        for one in fight.combatants.filter(accepted=False):
            accept(user=one.player, fight=fight, entry=Candidate(one.warrior), phrase=one.name)
        return fight

    def close(self, fight, winner):
        fight.refresh_from_db()
        if not state_of(fight).verdict:
            end_fight(user=self.referee, fight=fight, winner=winner, reason="Enough")
        if decision := state_of(fight).decision:
            answer(user=self.referee, fight=fight, reply=Answer(decision.id, decision.default))
        self.advance()
        return fight

    def play(self, *seeds, winner):
        return self.close(self.begin(*seeds), dict(zip(seeds, ("red", "blue"), strict=True)).get(winner))
