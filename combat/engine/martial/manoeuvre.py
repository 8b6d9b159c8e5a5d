"""Manoeuvring for position."""

from combat.engine import events as ev
from combat.engine.agenda import Check, Ruling
from combat.engine.checking import check
from combat.engine.options import can_react
from combat.engine.play import Play
from warriors.rules.checks import RANK


def manoeuvre(play: Play, who: int, target: int) -> None:
    rolled = {who: check(play, who, "attack", "manoeuvre"), target: Check("failure")}
    if can_react(play.state, target):
        rolled[target] = check(play, target, "reaction", "manoeuvre")
    score = {fighter: (RANK[his.grade], his.martial) for fighter, his in rolled.items()}
    if score[who] != score[target]:
        loser, winner = sorted(score, key=score.__getitem__)
        play.emit(ev.Outmanoeuvred(loser, winner, None if rolled[loser].martial else play.state.round + 1))
    play.start(*(Ruling("fumble", fighter) for fighter, his in rolled.items() if his.grade == "fumble"))
