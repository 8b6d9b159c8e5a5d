"""Random fights and random legal commands, all following from one `random.Random`."""

from campaigns.rules.house_rules import HouseRules
from combat.engine import options, stunts
from combat.engine.agenda import ComplexAction, Ruling
from combat.engine.decisions import Answer, Approval, DeclareStyle, End, Forfeit, Impose, OfferDraw, Proposal
from combat.engine.effects import FIELDS, Effect
from combat.engine.reinforcements import Reinforce
from combat.engine.state import Entrant, Setup, Terms
from warriors.rules.body import CHARACTERISTICS, HANDS, LOCATIONS, Injury
from warriors.rules.equipment import STARTING_ARMOURS, Loadout, starting_weapons
from warriors.rules.places import STARTING_PLACES
from warriors.rules.sheet import Sheet
from warriors.rules.skills import SKILLS
from warriors.rules.stunts import STARTING_STUNTS
from warriors.rules.styles import STARTING_STYLES

_RARE = {"yield": 0.03, "pass": 0.2, "move": 0.2, "dodge": 2, "grapple": 4, "propose": 2}


def _entrant(rng, side):
    weapons = list(starting_weapons().values())
    main = rng.choice([None, *rng.sample(weapons, 2)])
    off = (
        None
        if main and main.hands == 2
        else rng.choice([None, rng.choice([w for w in weapons if w.hands == 1])])
    )
    styles = rng.sample(list(STARTING_STYLES.values()), 2)
    sheet = Sheet(
        {key: rng.choice([12, 12, 12, rng.randint(5, 25)]) for key in CHARACTERISTICS},
        rng.randint(40, 140),
        rng.randint(30, 120),
        Loadout(main, off, rng.choice([None, *STARTING_ARMOURS.values()])),
        skills={key: rng.randint(40, 160) for key in SKILLS},
        styles=tuple(styles),
    )
    return Entrant(side, sheet, styles[0].key, surprised=rng.random() < 0.1, exempt=rng.random() < 0.2)


def setup(rng, martial):
    rules = HouseRules(
        special_range=rng.choice(["fifth", "double_critical"]),
        partial_parry=rng.choice(["wear", "cosmetic", "referee"]),
        lethal=rng.random() < 0.7,
        martial_arts=martial,
        pinned_can_escape=rng.random() < 0.5,
    )
    terms = Terms(rng.randint(3, 10), first_blood=rng.random() < 0.1, friendly=rng.random() < 0.2)
    entrants = tuple(_entrant(rng, side) for side in rng.choice(["ab", "ab", "abc", "abab"]))
    place = rng.choice([None, *STARTING_PLACES.values()])
    return Setup(entrants, rules, terms, stunts=tuple(STARTING_STUNTS.values()), place=place)


def _effect(rng, state):
    everyone = [one.id for one in state.fighters if one.has_joined]
    values = {
        "on": rng.choice(everyone),
        "amount": rng.randint(0, 9),
        "hand": rng.choice(HANDS),
        "location": rng.choice(LOCATIONS),
        "applies": rng.choice(["attacks", "reactions", "both"]),
        "lasts": rng.choice(["next", "rounds", "fight"]),
        "rounds": rng.randint(1, 3),
        "injury": Injury(rng.choice(LOCATIONS), rng.choice(["broken", "severed", "other"]), "str", 1, 2),
        "order": tuple(rng.sample(everyone, 2)),
    }
    kind = rng.choice(list(FIELDS))
    return Effect(kind, **{field: values[field] for field in FIELDS[kind]})


def _effects(rng, state):
    return tuple(_effect(rng, state) for _ in range(rng.randint(0, 2)))


def answer(rng, state, option):
    """That option, with whatever it needs."""
    payload = {}
    aim = rng.choice([None, *LOCATIONS])
    if option.do == "propose":
        action = rng.choice(options.proposable(state, state.decision.who))
        payload["proposal"] = Proposal(action, aim, *(rng.random() < 0.2 for _ in range(4)))
    elif option.do == "change" and isinstance(state.work, Ruling):
        payload["effects"] = _effects(rng, state)
    elif option.do == "change" and isinstance(state.work, ComplexAction):
        payload["approval"] = Approval(
            rng.randint(-30, 30), aim, rng.random() < 0.2, "1d4", _effects(rng, state)
        )
    elif option.do == "attack" and rng.random() < 0.5:
        option = rng.choice(stunts.variants(state, option) or [option])
    return Answer(state.decision.id, option, **payload)


def _intervention(rng, state):
    standing = [one for one in state.fighters if one.standing]
    if not standing or rng.random() < 0.7:
        return Impose(_effects(rng, state))
    one = rng.choice(standing)
    if len(state.fighters) < 6 and rng.random() < 0.3:
        return Reinforce(len(state.fighters), _entrant(rng, one.side))
    commands = [DeclareStyle(one.id, style.key) for style in one.sheet.styles] * 2
    commands += [] if one.id in state.draw_offers else [OfferDraw(one.id)] * 3
    return rng.choice([*commands, Forfeit(one.id), End(rng.choice([None, one.side]))])


def command(rng, state):
    if not state.verdict and rng.random() < 0.12:
        return _intervention(rng, state)
    offered = state.decision.options
    (option,) = rng.choices(offered, [_RARE.get(option.do, 1) for option in offered])
    return answer(rng, state, option)
