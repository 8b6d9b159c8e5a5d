"""A style is a name and two techniques. These are the nine that every campaign starts with."""

from msgspec import Struct

from warriors.rules.words import Words


class Style(Struct, frozen=True):
    """`renamed` has the names that this style gives its techniques, where they are not the usual ones."""

    key: str
    name: Words
    techniques: tuple[str, ...]
    renamed: dict[str, str] = {}


_NINE = (
    Style("crane", Words("Crane", "Grulla"), ("crane_beak", "crane_wing")),
    Style("snake", Words("Snake", "Serpiente"), ("snake_fangs", "snake_bite")),
    Style("tiger", Words("Tiger", "Tigre"), ("tiger_claw", "tiger_ferocity")),
    Style("leopard", Words("Leopard", "Leopardo"), ("leopard_leap", "leopard_swipe")),
    Style("dragon", Words("Dragon", "Dragón"), ("dragon_scales", "dragon_tail")),
    Style("mantis", Words("Mantis", "Mantis"), ("mantis_seven_stars", "mantis_eight_steps")),
    Style("bear", Words("Bear", "Oso"), ("bear_hug", "bear_vigour")),
    Style("monkey", Words("Monkey", "Mono"), ("monkey_baboon", "monkey_leap")),
    Style("eagle", Words("Eagle", "Águila"), ("eagle_flight", "eagle_claw")),
)

STARTING_STYLES = {style.key: style for style in _NINE}
