"""Answering a fight's open decision, offering a draw, declaring a style and setting preferences."""

from collections.abc import Iterable, Mapping, Sequence

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_text
from campaigns.sql.rows import write
from combat.engine import events as ev
from combat.engine import stunts
from combat.engine.agenda import ComplexAction
from combat.engine.decisions import Answer, Decision, DeclareStyle, Intervention, OfferDraw
from combat.models import Fight, Post
from combat.policies import preferences
from combat.services.automatic import clear_queued_turn, play_automatic
from combat.services.checks import own_combatant, require_not_suspended
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import change_fight
from combat.services.refusals import not_offered, refusal
from combat.services.secrets import announce_secrets, words_continuing, words_in
from combat.stunts.precedents import keep_as_stunt
from warriors.models import MAX_NAME

_MOVE_BOOKMARK = "UPDATE combat_bookmark SET read = %s WHERE fight_id = %s AND user_id = %s AND read = %s"


def answer(
    *,
    user: User,
    fight: Fight,
    reply: Answer,
    text: str = "",
    injury_names: Sequence[str] = (),
    keep_as: str | None = None,
) -> Post:
    """Answer the open decision. `injury_names` has one name, which may be empty, for each injury ruled.

    With `keep_as`, a name that may be empty, the terms that the answer approves join the book of stunts.
    """
    with change_fight(user, fight) as locked:
        if not (locked.part.own or locked.part.referees):
            raise PermissionDenied(_("Only this fight's players and its referee can do that."))
        if not locked.state.decision or locked.state.decision.id != reply.decision:
            raise refusal("stale")
        require_not_suspended(locked.fight)
        if not locked.part.decision:
            raise refusal("out_of_turn")
        if stunts.plain(reply.option) not in locked.part.decision.options:
            raise not_offered(locked.state, reply.option.do)
        post, work = _post_for(locked, locked.part.decision, text), locked.state.work
        name_injuries(post, locked.run(reply), injury_names)
        if keep_as is not None:
            if not isinstance(work, ComplexAction) or reply.option.do not in ("accept", "change"):
                raise ValidationError({"keep": _("Only an attack can be kept as a stunt.")})
            approval = reply.approval if reply.option.do == "change" and reply.approval else work.approval
            keep_as_stunt(
                user=user,
                campaign=locked.fight.campaign,
                proposal=work.proposal,
                approval=approval,
                name=keep_as,
            )
        _move_bookmark(locked, user)
    return post


def _move_bookmark(locked: LockedFight, user: User) -> None:
    """A user who had read everything is about to see his post, and in a bout the house's reply to it.

    Noting that here spares the next page a write.
    """
    fight = locked.fight
    before = fight.thread_length - 1
    if fight.is_solo:
        play_automatic(locked)
    write(_MOVE_BOOKMARK, fight.thread_length, fight.pk, user.pk, before)


def _post_for(locked: LockedFight, decision: Decision, text: str) -> Post:
    """The post for this answer: a new one, or the player's last if this is a follow-up question to it."""
    if decision.who is None:
        return locked.add_post(locked.part.referee_voice, words=words_in(locked.part, text))
    fighter = locked.combatants[decision.who]
    if decision.kind in (*preferences.ASKED_AT_ONCE, "go_ahead"):
        own_posts = locked.fight.posts.filter(
            kind=Post.Kind.PLAY, author=locked.user, combatant=fighter, hidden=False
        )
        if post := own_posts.filter(
            act="", number=locked.fight.thread_length, last_event=decision.id
        ).first():
            if text:
                words_continuing(locked.part, post, text).write_on(post)
                post.save(update_fields=["text", "text_with_secrets", "secret_readers"])
                if post.secret_readers:
                    announce_secrets(post)
            if locked.by_token:
                post.by_token = True
                post.save(update_fields=["by_token"])
            locked.continue_post(post)
            return post
    if decision.kind == "turn":
        clear_queued_turn(fighter)
    return locked.add_post(Post.Voice.PLAYER, fighter, words=words_in(locked.part, text))


def name_injuries(post: Post, events: Iterable[tuple[int, ev.Event]], names: Sequence[str]) -> None:
    """Store on the post the referee's name for each injury in `events`."""
    for name in names:
        check_text("injury_names", name, MAX_NAME)
    dealt = (number for number, event in events if isinstance(event, ev.Injured))
    if named := {str(number): name for number, name in zip(dealt, names, strict=False) if name}:
        post.injury_names |= named
        post.save(update_fields=["injury_names"])


def offer_draw(*, user: User, fight: Fight, fighter: int) -> Post:
    """Offer a draw for one fighter. Once every standing fighter has offered, the fight is drawn."""
    return _run_player_command(user, fight, fighter, OfferDraw(fighter))


def declare_style(*, user: User, fight: Fight, fighter: int, style: str | None) -> Post:
    return _run_player_command(user, fight, fighter, DeclareStyle(fighter, style))


def _run_player_command(user: User, fight: Fight, fighter: int, command: Intervention) -> Post:
    with change_fight(user, fight) as locked:
        post = locked.add_post(Post.Voice.PLAYER, own_combatant(locked.part, fighter))
        require_not_suspended(locked.fight)
        if not locked.run(command):
            raise ValidationError(_("That would change nothing."), code="no_change")
    return post


def set_preferences(*, user: User, fight: Fight, fighter: int, wanted: Mapping[str, str]) -> None:
    """Save a fighter's preferences.

    They apply from the next question: the player still answers an open one.
    """
    with change_fight(user, fight) as locked:
        combatant = own_combatant(locked.part, fighter)
        chosen = {kind: wanted[kind] for kind in preferences.DEFAULTS if kind in wanted}
        for kind, choice in chosen.items():
            check_among(kind, choice, (*preferences.CHOICES[kind], preferences.ASK))
        combatant.preferences |= chosen
        combatant.save(update_fields=["preferences"])
