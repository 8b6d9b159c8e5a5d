"""The techniques, as data. The engine reads their traits and never names one."""

from typing import Literal

from msgspec import Struct

from warriors.rules.styles import Style
from warriors.rules.words import Words

# The check that must be special or critical. `resistance` is a Grapple check that leads to that roll.
Trigger = Literal["brawl", "parry", "dodge", "spell", "hurt", "throw", "resistance"]
# What becomes of a blow's die.
DieUse = Literal["once", "twice", "maximum", "maximum_plus_roll"]


class Technique(Struct, frozen=True):
    key: str
    on: Trigger
    name: Words
    description: Words
    die: DieUse | None = None
    halves_reaction: bool = False
    doubles_damage: bool = False
    pierces: bool = False
    bleeds: bool = False
    knocks_down: bool = False
    free_grapple: bool = False
    evades: bool = False
    halves_damage: bool = False
    parries: bool = False
    counterblow: bool = False
    chokes: bool = False
    tumbles: bool = False


_TABLE = (
    Technique(
        "crane_beak",
        "brawl",
        Words("Crane's beak", "Pico de grulla"),
        Words(
            "The blow does its die's maximum plus one roll, instead of two rolls.",
            "El golpe hace el máximo del dado más una tirada, en vez de dos tiradas.",
        ),
        die="maximum_plus_roll",
    ),
    Technique(
        "crane_wing",
        "parry",
        Words("Crane's wing", "Ala de grulla"),
        Words(
            "The parry also slips a normal or good attack, which misses altogether.",
            "La detención esquiva además un ataque normal o bueno, que no llega a tocar.",
        ),
        evades=True,
    ),
    Technique(
        "snake_fangs",
        "brawl",
        Words("Snake's fangs", "Colmillos de la serpiente"),
        Words("Whatever damage gets through counts double.", "El daño que logra pasar cuenta el doble."),
        doubles_damage=True,
    ),
    Technique(
        "snake_bite",
        "parry",
        Words("Snake's bite", "Mordida de la serpiente"),
        Words("The parry is followed by a counterblow.", "A la detención le sigue un contragolpe."),
        counterblow=True,
    ),
    Technique(
        "tiger_claw",
        "brawl",
        Words("Tiger's claw", "Garra del tigre"),
        Words("A blow that costs HP leaves the wound bleeding.", "Si el golpe quita PV, la herida sangra."),
        bleeds=True,
    ),
    Technique(
        "tiger_ferocity",
        "brawl",
        Words("Tiger's ferocity", "Fiereza del tigre"),
        Words(
            "Of every full 5 points rolled, 1 goes through any armour and magic, though not through a parry.",
            "De cada 5 puntos enteros de la tirada, 1 atraviesa armadura y magia, aunque no una detención.",
        ),
        pierces=True,
    ),
    Technique(
        "leopard_leap",
        "brawl",
        Words("Leopard's leap", "Salto del leopardo"),
        Words(
            "The foe reacts at half skill, but the blow rolls its die only once.",
            "El rival reacciona con la mitad de su habilidad, pero el golpe tira su dado una sola vez.",
        ),
        die="once",
        halves_reaction=True,
    ),
    Technique(
        "leopard_swipe",
        "dodge",
        Words("Leopard's swipe", "Zarpazo del leopardo"),
        Words("The dodge is followed by a counterblow.", "A la esquiva le sigue un contragolpe."),
        counterblow=True,
    ),
    Technique(
        "dragon_scales",
        "parry",
        Words("Dragon's scales", "Escamas del dragón"),
        Words(
            "The damage left after everything else is halved.",
            "El daño que queda después de todo lo demás se reduce a la mitad.",
        ),
        halves_damage=True,
    ),
    Technique(
        "dragon_tail",
        "spell",
        Words("Dragon's tail", "Cola del dragón"),
        Words(
            "Allows a dodge against a spell, which a special or critical avoids.",
            "Permite esquivar un conjuro, que se evita con un especial o un crítico.",
        ),
    ),
    Technique(
        "mantis_seven_stars",
        "brawl",
        Words("Seven-star mantis", "Mantis siete estrellas"),
        Words(
            "A blow that reaches the body is followed by a free grapple, if a hand is empty.",
            "Al golpe que llega al cuerpo le sigue un intento de presa gratuito, si hay una mano libre.",
        ),
        free_grapple=True,
    ),
    Technique(
        "mantis_eight_steps",
        "hurt",
        Words("Eight-step mantis", "Mantis ocho pasos"),
        Words(
            "Hurting in a hold, short of a choke, does the die's maximum plus one roll.",
            "Causar daño en una presa, sin ahogar, hace el máximo del dado más una tirada.",
        ),
        die="maximum_plus_roll",
    ),
    Technique(
        "bear_hug",
        "hurt",
        Words("Bear's hug", "Abrazo del oso"),
        Words(
            "Hurting a held chest or abdomen chokes, as a hold on the head does.",
            "Causar daño en una presa al pecho o al abdomen ahoga, igual que en la cabeza.",
        ),
        chokes=True,
    ),
    Technique(
        "bear_vigour",
        "throw",
        Words("Bear's vigour", "Vigor del oso"),
        Words(
            "A throw does its die's maximum, with no roll.", "El lance hace el máximo del dado, sin tirarlo."
        ),
        die="maximum",
    ),
    Technique(
        "monkey_baboon",
        "dodge",
        Words("Baboon's dexterity", "Destreza del babuino"),
        Words(
            "A dodge that falls short still serves as a plain Brawl parry.",
            "Una esquiva que se queda corta vale aún como una detención simple de Pelea.",
        ),
        parries=True,
    ),
    Technique(
        "monkey_leap",
        "resistance",
        Words("Monkey's leap", "Salto del mono"),
        Words(
            "Grapple's special limit stands in for the lowest characteristic on a resistance roll, "
            "and always for DEX when landing from a throw, if it is higher.",
            "El límite de especial de Lucha sustituye, si es mayor, a la característica más baja en una "
            "tirada de resistencia, y siempre a DES al caer de un lance.",
        ),
        tumbles=True,
    ),
    Technique(
        "eagle_flight",
        "brawl",
        Words("Eagle's flight", "Vuelo del águila"),
        Words(
            "A foe whom the blow reaches must make a landing roll or fall.",
            "El rival alcanzado debe superar una tirada de caída o acaba en el suelo.",
        ),
        knocks_down=True,
    ),
    Technique(
        "eagle_claw",
        "brawl",
        Words("Eagle's claw", "Garra del águila"),
        Words(
            "The blow does its die's maximum, once, and bleeds if it costs HP.",
            "El golpe hace el máximo del dado, una vez, y sangra si quita PV.",
        ),
        die="maximum",
        bleeds=True,
    ),
)

TECHNIQUES = {technique.key: technique for technique in _TABLE}


def in_style(styles: tuple[Style, ...], key: str | None) -> list[Technique]:
    """The techniques of the style with that key, in the table's order."""
    named = next((style.techniques for style in styles if style.key == key), ())
    return [technique for technique in _TABLE if technique.key in named]
