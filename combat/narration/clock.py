"""The text of posts about deadlines and moves, for the thread, notices and webhooks."""

from django.utils.translation import gettext as _

from combat.models import Post


def clock_act(post: Post, fighter: object) -> str:
    """Describe what the clock did in a post, for `fighter` if for anyone. It is empty for any other post."""
    facts = {"name": fighter, "number": post.about, "hours": post.about}
    match post.act:
        case Post.Act.CLOCK if fighter:
            said = _("Time ran out, so the clock made this choice for %(name)s.") % facts
            warning = _("Missing the next deadline too forfeits the fight.")
            return f"{said} {warning}" if post.about == 1 else said
        case Post.Act.CLOCK:
            return _("The referee's time ran out, so the clock made this choice.")
        case Post.Act.TIMEOUT:
            return _("Too many deadlines were missed, so the clock takes %(name)s out, unharmed.") % facts
        case Post.Act.LAPSED:
            return _("No answer came in time, so the clock called off this fight.")
        case Post.Act.NO_SHOW if fighter:
            return _("Only %(name)s confirmed this match in time, and so wins it.") % facts
        case Post.Act.NO_SHOW:
            return _("Neither player confirmed the match in time, so both lose it.")
        case Post.Act.UNHEARD:
            return _("The referee's time ran out, so the clock ends the dispute: #%(number)d stands.") % facts
        case Post.Act.PACE if post.about:
            return _("From now on, players have %(hours)d h for each choice.") % facts
        case Post.Act.PACE:
            return _("From now on, players have no deadline.")
        case Post.Act.MOVED:
            return _("This fight was moved from another site. It goes on with a new seed and fingerprint.")
    return ""
