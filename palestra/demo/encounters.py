"""The demo's staged fights: a duel of stunts, an ambush with a rescue, and a call that awaits its answer."""

from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.services.melees import arrange
from combat.challenges.services.places import Candidate
from combat.challenges.services.staging import Staging
from combat.encounters.services.calling import call_reinforcements
from combat.encounters.services.summonses import accept_summons
from combat.engine.state import Terms
from combat.models import Fight
from combat.selectors.sides import BLUE, RED
from combat.selectors.states import state_of
from palestra.demo import fights
from palestra.demo.people import DemoCampaign
from warriors.character.services import set_character
from warriors.house import services as house
from warriors.models import Warrior
from warriors.rules.body import CHARACTERISTICS

LONG_FIGHT = range(5, 13)


def play(ground: DemoCampaign, first: User, second: User) -> None:
    def warrior(player: User, name: str, weapon: str, dexterity: int) -> Warrior:
        kit = ground.kit(weapon, "buckler", "hard_leather")
        made = ground.veteran(
            player, name, (13, 13, 17, 12, 11, dexterity, 11), attack=66, defence=56, kit=kit
        )
        set_character(user=player, warrior=made, allows_ambush=True)
        return made

    _bridge(ground, warrior(first, "Elvira", "scimitar", 14), warrior(second, "Beltrán", "light_mace", 12))
    traveller, friend = warrior(first, "Jimena", "gladius", 13), warrior(second, "Sancho", "broadsword", 11)
    set_character(user=second, warrior=friend, allows_ambush=False)
    _wolf(ground, traveller, friend)
    carter, helper = warrior(second, "Munio", "gladius", 12), warrior(first, "Aldonza", "scimitar", 13)
    set_character(user=first, warrior=helper, allows_ambush=False)
    _mud(ground, carter, helper)


def _stage(ground: DemoCampaign, red: Warrior, blue: Warrior, text: str, staging: Staging) -> Fight:
    picks = [(red, RED), (blue, BLUE)]
    return arrange(
        user=ground.referee, campaign=ground.campaign, picks=picks, terms=Terms(), text=text, staging=staging
    )


def _is_long(fight: Fight) -> bool:
    return fight.round in LONG_FIGHT


def _bridge(ground: DemoCampaign, first: Warrior, second: Warrior) -> None:
    def attempt() -> Fight:
        place = ground.campaign.places.get(key="narrow_bridge")
        text = _("They meet halfway across, and neither will be the one to turn back.")
        fight = _stage(ground, first, second, text, Staging(_("Right of way"), place, ambush=True))
        fights.play_out(fight, ground.referee, prose=_field_prose())
        return fight

    fights.retry_until(attempt, _is_long)


def _wolf(ground: DemoCampaign, traveller: Warrior, friend: Warrior) -> None:
    """The wolf sees in the dark, and the traveller does not see it coming."""
    referee, campaign = ground.referee, ground.campaign
    wolf = house.roll(user=referee, campaign=campaign, name=_("Old Grey"), beast="wolf")
    staging = Staging(
        _("Eyes in the dark"),
        campaign.places.get(key="darkness"),
        ambush=True,
        surprised=[traveller.pk],
        exempt=[wolf.pk],
        manners={wolf.pk: "cunning"},
    )

    def attempt() -> Fight:
        fight = _stage(
            ground, traveller, wolf, _("The torch gutters out. Something is keeping pace."), staging
        )
        fights.play_out(fight, referee, prose=_field_prose(), until_round=2)
        if not state_of(fight).verdict:
            assert friend.owner
            text = _("The noise carries as far as the inn.")
            call_reinforcements(user=referee, fight=fight, picks=[(friend, RED)], text=text)
            text = _("*I leave my supper on the table.* Hold on!")
            accept_summons(user=friend.owner, fight=fight, entry=Candidate(friend), text=text)
            fights.play_out(fight, referee, prose=_field_prose())
        return fight

    fights.retry_until(attempt, lambda fight: fight.results.filter(warrior=friend).exists())


def _mud(ground: DemoCampaign, carter: Warrior, helper: Warrior) -> None:
    """Left under way, with a call on the helper's home page."""
    referee, campaign = ground.referee, ground.campaign
    values = dict(zip(CHARACTERISTICS, (14, 14, 16, 10, 9, 10, 8), strict=True), attack=60, defence=50)
    kit = ground.kit("light_mace", "buckler", "padding")
    bandit = house.type_in(user=referee, campaign=campaign, name=_("The toll-taker"), values=values, kit=kit)
    house.outfit(user=referee, warrior=bandit, description=_("Nobody appointed him, and everybody pays."))
    set_character(user=referee, warrior=bandit, sex="male")
    staging = Staging(
        _("The toll"), campaign.places.get(key="mud"), ambush=True, manners={bandit.pk: "reckless"}
    )

    def attempt() -> Fight:
        text = _("The cart sinks to its axle, and a man steps out of the reeds to name his price.")
        fight = _stage(ground, carter, bandit, text, staging)
        fights.play_out(fight, referee, prose=_field_prose(), until_round=4)
        return fight

    fight = fights.retry_until(attempt, lambda fight: not state_of(fight).verdict)
    call_reinforcements(user=referee, fight=fight, picks=[(helper, RED)])


def _field_prose() -> list[str]:
    return [
        _("I feel for firm footing before I trust my weight to it."),
        "",
        _("*There: the same opening as before.* This time I am ready for it."),
        "",
        _("I give half a step, and take back a whole one."),
        _("“You could still go home.”"),
        "",
    ]
