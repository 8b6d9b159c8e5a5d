"""A referee's forms for staging a fight and for calling reinforcements, sent as a browser would."""

from combat.models import Fight
from combat.stunts.services import seed_book
from tests.combat.duels import Duel
from tests.combat.standings.finished_fights import answer_by_default
from warriors.house import services as house


class Stage(Duel):
    """The campaign has the starting stunts and places."""

    def __init__(self):
        super().__init__()
        seed_book(campaign=self.campaign)

    def beast(self, name="Lupa"):
        return house.roll(user=self.referee, campaign=self.campaign, name=name, beast="wolf")

    def send(self, user, name, path, /, **changes):
        return self.post(user, path, **self.form(user, name, path) | changes)

    def arrange(self, red, blue, place="sand", **more):
        more |= each("side", red, "red") | each("side", blue, "blue")
        more["place"] = self.campaign.places.get(key=place).pk
        reply = self.send(self.referee, "arrange", f"/campaigns/{self.campaign.pk}/arrange/", **more)
        if reply.status_code == 302:
            self.fight = Fight.objects.latest("pk")
            self.url = self.fight.get_absolute_url()
        return reply

    def call(self, *warriors, side="blue", **more):
        return self.send(self.referee, "reinforce", "reinforce/", **each("side", warriors, side), **more)

    def answer_call(self, warrior, **more):
        return self.send(warrior.owner, "summons", f"summons/{warrior.pk}/", **more)

    def play_to_round(self, number):
        while self.state.round < number:
            answer_by_default(self)


def each(field, warriors, value="on"):
    return {f"{field}-{warrior.pk}": value for warrior in warriors}


def allow_ambushes(*warriors):
    for warrior in warriors:
        warrior.allows_ambush = True
        warrior.save(update_fields=["allows_ambush"])
