"""What holds do at the end of a round."""

from combat.engine import harm
from combat.engine.checking import roll_under
from combat.engine.play import Play

FIRST_BREATH = 10
ASPHYXIA_DIE = 6
ROUNDS_TO_YIELD = 3


def choke(play: Play) -> None:
    # Listed first, because it happens to all at once: a choker who drops still chokes this round.
    chokers = {one.hold.on: one.id for one in play.state.fighters if one.hold and one.hold.state == "choked"}
    gasping = []
    for who in sorted(chokers):
        fighter = play[who]
        chance = fighter.sheet.characteristics["con"] * max(1, FIRST_BREATH - fighter.breaths)
        if fighter.suffocating or not roll_under(play, who, "breath", (("breath", chance),)):
            gasping.append(who)
    for who in gasping:
        die = play.dice.roll(who, "asphyxia", ASPHYXIA_DIE)
        harm.change_hp(play, who, -die.face, "asphyxia", chokers[who], (die,))


def yield_to_pins(play: Play) -> None:
    if not play.state.setup.terms.pin_yields:
        return
    for fighter in play.state.fighters:
        if fighter.rounds_immobilised >= ROUNDS_TO_YIELD and play.state.pinned(fighter.id, "immobilised"):
            harm.set_status(play, fighter.id, "yielded")
