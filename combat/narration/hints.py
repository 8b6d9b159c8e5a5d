"""The hint that a player may ask for: the best choice, and the reason in a line."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from combat.engine import policy
from combat.engine.decisions import Option
from combat.engine.state import State
from combat.policies.manners import best
from combat.policies.weighing import Weighed, weigh

HINTED_DECISIONS = ("turn", "reaction")

_RECOVERY = {
    "stand_up": gettext_lazy("On the ground you both attack and defend worse."),
    "pick_up": gettext_lazy("Your weapon is worth the turn that it takes."),
    "maintain": gettext_lazy("Keeping the hold needs no roll, so it cannot fail."),
    "break_free": gettext_lazy("While you are held like this, the fight is your foe's."),
    "bind_wounds": gettext_lazy("The bleeding would fell you within a few rounds."),
}


def hint(state: State) -> tuple[Option, str]:
    """The best answer to the open turn or reaction, and why. It knows only what every player can see."""
    assert state.decision
    if state.decision.kind == "reaction":
        return policy.sensible(state), _("No other reaction does better against this attack.")
    option = best(state)
    if option.do in _RECOVERY:
        return option, str(_RECOVERY[option.do])
    weighed = {one.option: one for one in weigh(state)}
    if option not in weighed or not weighed[option].deals:
        return option, _("Nothing that you can do now is likely to hurt your foe.")
    plain = weighed.get(state.decision.default)
    if not plain or plain.option == option:
        return option, _("Nothing else deals as much for what it risks.")
    return option, _compared(weighed[option], plain)


def _compared(choice: Weighed, plain: Weighed) -> str:
    if not plain.deals:
        return _("Your usual attack cannot hurt this foe, and this can.")
    deals = round(100 * (choice.deals / plain.deals - 1))
    takes = round(100 * (choice.takes / plain.takes - 1)) if plain.takes else 0
    if deals > 0 and takes > 0:
        why = _("It should do %(deals)d%% more harm than your usual attack, for %(takes)d%% more risk.")
    elif deals > 0 and takes < 0:
        why = _("It should do %(deals)d%% more harm than your usual attack, with %(takes)d%% less risk.")
    elif deals > 0:
        why = _("It should do %(deals)d%% more harm than your usual attack.")
    elif takes < 0 and deals < 0:
        why = _("It does %(deals)d%% less harm than your usual attack, but with %(takes)d%% less risk.")
    elif takes < 0:
        why = _("It does as much harm as your usual attack, with %(takes)d%% less risk.")
    else:
        return _("It is a shade better than your usual attack.")
    return why % {"deals": abs(deals), "takes": abs(takes)}
