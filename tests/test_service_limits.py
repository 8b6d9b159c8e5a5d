"""Called directly, a service takes a value at its limit and refuses one past it, naming the field."""

from functools import partial

import pytest
from django.core.exceptions import ValidationError

from campaigns.notices.services.webhooks import add_webhook
from campaigns.rules.house_rules import DamageModifiers, HouseRules
from campaigns.settings.services import change_settings
from combat.challenges.services.melees import arrange
from combat.challenges.services.places import Candidate
from combat.deadlines.services.settings import set_deadlines
from combat.engine.effects import Effect
from combat.engine.state import Terms
from combat.fights.services.playing import set_preferences
from combat.fights.services.posts import post_story
from combat.orders.services import give_orders
from combat.policies.standing_orders import Order
from combat.refereeing.services.interventions import impose
from combat.simulator.services import queue_simulation
from combat.standings.services import close_season
from combat.tournaments import services as tournaments
from palestra.house_rules.services import change_house_rules
from palestra.operator.users import add_user
from tests.combat.duels import Duel
from tests.combat.tournaments.driver import TournamentDriver
from tests.factories import PASSWORD, WarriorFactory
from warriors.armoury.services import save_item
from warriors.creation.services.rolling import make_ready_made, type_in_warrior
from warriors.house import services as house
from warriors.importing.services import import_weapons
from warriors.rules.beasts import Nature
from warriors.rules.body import Injury
from warriors.rules.words import Words
from warriors.sheets.selectors.numbers import Kit
from warriors.styles.services import StyleDesign, save_style

pytestmark = pytest.mark.django_db

TRAITS = dict.fromkeys(("str", "con", "siz", "dex", "int", "per", "app"), 12)
SHEET = {"name": "Cato", "characteristics": TRAITS, "attack": 60, "defence": 50}
HOOK = "https://discord.com/api/webhooks/1/"
ANY = "__all__"


@pytest.fixture
def duel():
    return Duel()


def by_referee(duel, service, **arguments):
    return partial(service, user=duel.referee, campaign=duel.campaign, **arguments)


def refuses(call, field, **arguments):
    with pytest.raises(ValidationError) as refusal:
        call(**arguments)
    assert list(refusal.value.update_error_dict({})) == [field]


def refuses_each(call, **values):
    for field, wrong in values.items():
        for value in wrong:
            refuses(call, field, **{field: value})


def test_a_campaigns_settings(duel):
    flags = {"description": "", "public": True, "fights_need_approval": False}
    call = by_referee(duel, change_settings, name="x" * 80, max_living_warriors=100, max_rerolls=0, **flags)
    refuses_each(call, name=[" ", "x" * 81], max_living_warriors=[0, 101], max_rerolls=[-1, 101])
    call()


def test_a_webhook(duel):
    call = by_referee(duel, add_webhook, name="x" * 40, url=HOOK.ljust(500, "a"), language="es")
    refuses_each(call, name=[" ", "x" * 41], url=[HOOK.ljust(501, "a")], language=["fr"])
    call()


def test_house_rules(duel):
    call = by_referee(duel, change_house_rules, rules=HouseRules(training_points=500), automatic_rulings=[])
    refuses(call, "training_points", rules=HouseRules(training_points=501))
    refuses_each(call, automatic_rulings=[["weather"]])
    for field, table in {
        "rows": DamageModifiers(tuple((n, "0") for n in range(1, 22))),
        "up_to_0": DamageModifiers(((101, "0"),)),
        "step": DamageModifiers(step=101),
    }.items():
        refuses(call, field, rules=HouseRules(damage_modifiers=table))
    call()


def test_the_language_of_an_account_or_an_import(duel):
    refuses_each(
        partial(add_user, name="marta", email="marta@example.org", password=PASSWORD), language=["fr"]
    )
    refuses_each(by_referee(duel, import_weapons, text="", fingerprint=""), language=["fr"])


def test_an_item(duel):
    def weapon(**values):
        save_item(user=duel.referee, item=duel.red.main, values=values)

    def armour(**values):
        save_item(user=duel.referee, item=duel.campaign.armours.first(), values=values)

    refuses_each(weapon, name_en=["x" * 61, "a\x00"], notes=["x" * 1001], damage=["", "21d6"], kind=["soft"])
    refuses(weapon, "values", campaign_id=0)
    refuses_each(armour, name_es=["x" * 61], weight=["vast"])
    weapon(name_en="x" * 60, notes="x" * 1000, damage="20d6")


def test_a_typed_or_ready_made_warrior(duel):
    typed = by_referee(duel, type_in_warrior, **SHEET)
    ready = partial(
        make_ready_made, campaign=duel.campaign, owner=None, main=None, off=None, armour=None, **SHEET
    )
    refuses_each(ready, main=["spoon"], armour=["barrel"], styles=[["sloth"]])
    for call in (typed, ready):
        refuses_each(call, name=[" ", "x" * 61], attack=[301], skills=[{"cooking": 50}])
        call(name="x" * 60, attack=300)


def test_a_warrior_of_the_house(duel):
    call = by_referee(duel, house.type_in, name="Leo", values=TRAITS | {"attack": 60, "defence": 50})
    refuses_each(call, name=[" "], styles=[[Duel().campaign.styles.first()]])
    refuses(call, "hide", nature=Nature(hide=101))
    refuses(call, "natural", nature=Nature(Words("x" * 61, ""), "1d6"))
    refuses(call, "damage", nature=Nature(Words("Claw", ""), "sharp"))
    call(nature=Nature(Words("x" * 60, ""), "1d6", 100))
    refuses_each(by_referee(duel, house.roll), beast=["dragon"])
    draft = WarriorFactory(campaign=duel.campaign, status="draft")
    refuses_each(partial(house.copy, user=duel.referee), original=[draft])


def test_a_style_has_two_techniques():
    duel = Duel(house_rules={"martial_arts": True})
    first, second = duel.campaign.styles.first().techniques
    call = by_referee(duel, save_style)
    refuses(call, "second", design=StyleDesign(Words("Sloth", ""), Words("", ""), (first,)))
    call(design=StyleDesign(Words("Sloth", ""), Words("", ""), (first, second)))


def test_announcing_a_tournament(duel):
    call = by_referee(
        duel, tournaments.announce, name="x" * 80, format="knockout", seeding="lot", terms=Terms(100)
    )
    refuses_each(call, name=[" ", "x" * 81], format=["swiss"], seeding=["age"])
    refuses(call, ANY, description="x" * 20_001)
    for rounds in (0, 101, 500):
        refuses(call, "round_limit", terms=Terms(rounds))
    assert call().round_limit == 100


def test_the_reason_for_an_award_or_a_cancellation():
    games = TournamentDriver().open()
    ruling = {"user": games.referee, "tournament": games.tournament}
    award = partial(tournaments.award, match=games.match(1, 4).pk, winner=1, **ruling)
    for call in (award, partial(tournaments.cancel, **ruling)):
        refuses_each(call, reason=[" ", "x" * 201])
        call(reason="x" * 200)


def test_a_season_the_deadlines_and_a_melee(duel):
    refuses_each(by_referee(duel, close_season, number=1), name=["x" * 61])
    refuses_each(by_referee(duel, set_deadlines), wanted=[{"campaign_id": 0}, {"lunch_hours": 1}])
    refuses_each(by_referee(duel, arrange, picks=[(duel.red, "red")], terms=Terms()), places=[-1, 13])


def test_a_simulation(duel):
    red, blue = Candidate(duel.red), Candidate(duel.blue)
    call = by_referee(duel, queue_simulation, entries=[red, blue], terms=Terms(100), fights=200)
    for rounds in (None, 101):
        refuses(call, "round_limit", terms=Terms(rounds))
    dead = Candidate(duel.warrior("Cato", status="dead"))
    for entries in ([red], [red, blue, blue], [red, dead], [red, Candidate(duel.blue, style="tiger")]):
        refuses(call, ANY, entries=entries)
    refuses(call, "main", entries=[red, Candidate(duel.blue, Kit(Duel().red.main))])
    call()


def test_a_players_orders_preferences_and_posts(duel):
    own = {"user": duel.start().ben, "fight": duel.fight}
    orders = partial(give_orders, fighter=1, **own)
    refuses(orders, "amount", orders=[Order("hp_at_most", "dodge", 1000)])
    refuses(orders, "then", orders=[Order("great_attack", "attack_first")])
    orders(orders=[Order("hp_at_most", "dodge", 999)])
    refuses(partial(set_preferences, fighter=1, **own), "reaction", wanted={"reaction": "flee"})
    refuses_each(partial(post_story, text="Ave", **own), token=["x" * 33])


def test_a_referees_effects(duel):
    def wound(location="head", points=30, weeks=520):
        return Effect("injury", 1, injury=Injury(location, "other", "app", points, weeks))

    call = partial(impose, user=duel.referee, fight=duel.start().fight, reason="Fate", effects=(wound(),))
    before = duel.trace
    refuses_each(call, effects=[(Effect("fatigue", 1, 1),) * 13], injury_names=[["x" * 61]])
    refuses(call, "points", effects=(wound(points=31),))
    refuses(call, "weeks", effects=(wound(weeks=521),))
    refuses(call, ANY, effects=(wound(location="tail"),))
    assert duel.trace == before
    call(injury_names=["x" * 60])
