"""Notices about a tournament and its matches. A match that is fought is told by its fight's own notices."""

from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.models import Role
from campaigns.notices.discord import escape
from campaigns.notices.models import Kind
from campaigns.notices.selectors import listening_webhooks, referees_of
from campaigns.notices.services.notify import tell, withdraw_notices
from campaigns.notices.services.webhooks import queue_message
from campaigns.notices.wording import excerpt
from combat.models.tournaments import Contender, Match, Tournament
from combat.tournaments.selectors import Bracket, BracketMatch
from warriors.models import Warrior

Outcome = Match.Outcome


def _tell(
    tournament: Tournament,
    users: list[User | None],
    kind: Kind,
    key: str = "",
    actor: User | None = None,
    **facts: str | Callable[[], str],
) -> None:
    """With no `key` it is about the whole tournament, each of whose stages supersedes the one before."""
    where = tournament.campaign, key or _key(tournament), tournament.get_absolute_url()
    facts = {"name": tournament.name, "tournament": tournament.name, **facts}
    tell(users, kind, *where, actor=actor, **facts)


def _key(tournament: Tournament) -> str:
    return f"tournament:{tournament.pk}"


def _side_key(match: Match, side: int) -> str:
    return f"match:{match.pk}:{side}"


def _wait_key(match: Match) -> str:
    return f"match_waits:{match.pk}"


def _players(tournament: Tournament) -> list[User | None]:
    return [one.warrior.owner for one in tournament.contenders.select_related("warrior__owner")]


def _broadcast(tournament: Tournament, say: Callable[[], str]) -> None:
    for webhook in listening_webhooks(tournament.campaign):
        queue_message(
            webhook, lambda: f"**{escape(tournament.name)}**\n{escape(say())}", tournament.get_absolute_url()
        )


def announce_lists(tournament: Tournament, actor: User) -> None:
    players = User.objects.filter(
        memberships__campaign=tournament.campaign, memberships__role__in=(Role.PLAYER, Role.REFEREE)
    )
    _tell(tournament, list(players), Kind.LISTS_OPEN, actor=actor, quote=excerpt(tournament.description))


def announce_running(tournament: Tournament) -> None:
    """Take back the call for names when it starts, or its champion when an annulment reopens it."""
    withdraw_notices(_key(tournament))


def announce_withdrawal(contender: Contender, actor: User) -> None:
    warrior, key = contender.warrior, f"contender:{contender.pk}"
    _tell(contender.tournament, [warrior.owner], Kind.WITHDRAWN, key, actor, name=warrior.name)


def announce_outcome(tournament: Tournament, bracket_match: BracketMatch, actor: User | None) -> None:
    """Tell both players how a match was decided, unless its fight has said it all.

    One whose warrior is gone has heard why, and is spared a notice for each match that this loses.
    """
    match = bracket_match.match
    withdraw_notices(_wait_key(match))
    if match.outcome == Outcome.WON or (match.outcome == Outcome.DRAWN and not match.winner):
        return
    how = partial(_how_decided, bracket_match)
    for side, contender in enumerate(bracket_match.contenders):
        if contender.warrior.owner and not contender.gone:
            kind = Kind.MATCH_WON if contender.seed == match.winner else Kind.MATCH_LOST
            facts = {"name": contender.warrior.name, "quote": excerpt(match.reason)}
            kind, key = Kind.BYE if match.outcome == Outcome.BYE else kind, _side_key(match, side)
            _tell(tournament, [contender.warrior.owner], kind, key, actor, news=how, **facts)
    if match.outcome in (Outcome.CONCEDED, Outcome.AWARDED):
        _broadcast(tournament, how)


def _how_decided(bracket_match: BracketMatch) -> str:
    match, contenders = bracket_match.match, bracket_match.contenders
    if match.outcome == Outcome.BYE:
        return _("There is no rival to meet in this round.")
    if not match.winner:
        return _("Neither player confirmed the match in time, so both lose it.")
    winner, loser = sorted(contenders, key=lambda one: one.seed != match.winner)
    reasons: dict[str, str] = {
        Outcome.DRAWN: _(
            "The fight with %(loser)s was drawn, so %(winner)s goes through as the better seed."
        ),
        Outcome.CONCEDED: _("%(loser)s concedes the match to %(winner)s."),
        Outcome.AWARDED: _("A referee awards %(winner)s the match against %(loser)s."),
    }
    reason = reasons.get(match.outcome, "")
    if match.was_not_confirmed:
        reason = _("%(loser)s did not confirm the match in time, so it goes to %(winner)s.")
    elif match.outcome == Outcome.WALKOVER or (match.outcome == Outcome.DRAWN and loser.gone):
        reason = _why_gone(loser.warrior)
    return reason % {"winner": winner, "loser": loser}


def _why_gone(warrior: Warrior) -> str:
    reasons: dict[str, str] = {
        Warrior.Status.DEAD: _("%(loser)s has died, so the match goes to %(winner)s."),
        Warrior.Status.RETIRED: _("%(loser)s has retired, so the match goes to %(winner)s."),
    }
    return reasons.get(warrior.status, _("%(loser)s has withdrawn, so the match goes to %(winner)s."))


def withdraw_outcome(match: Match) -> None:
    withdraw_notices(_side_key(match, 0), _side_key(match, 1))


def announce_waits(bracket: Bracket) -> None:
    """Tell both players when a fight outside the tournament holds up a match, for one match a warrior."""
    told: set[Contender] = set()
    over = []
    for bracket_match in bracket.bracket_matches:
        match, pair = bracket_match.match, set(bracket_match.contenders)
        outside = [one for one in bracket_match.delayed_by if one.warrior_id not in bracket.called]
        if outside and told.isdisjoint(pair) and all(one.warrior_id not in bracket.called for one in pair):
            told |= pair
            players, why = [one.warrior.owner for one in pair], partial(_why_waiting, outside)
            _tell(bracket.tournament, players, Kind.MATCH_WAITS, _wait_key(match), news=why)
        elif bracket_match.is_open and not outside:
            over.append(_wait_key(match))
    if over:
        withdraw_notices(*over)


def _why_waiting(busy: list[Contender]) -> str:
    return "\n".join(_("%(name)s has to finish another fight first.") % {"name": one} for one in busy)


def announce_end(tournament: Tournament, actor: User | None = None) -> None:
    """Tell the players and referees who the champion is, or why there is none."""
    champion = tournament.champion
    users = [*_players(tournament), *referees_of(tournament.campaign)]

    def outcome() -> str:
        if tournament.status == Tournament.Status.CANCELLED:
            return _("A referee cancelled this tournament: %(reason)s") % {"reason": tournament.reason}
        if champion:
            return _("%(name)s is its champion.") % {"name": champion}
        return _("Nobody was left to be crowned.")

    if champion:
        _tell(tournament, users, Kind.CHAMPION, name=champion.name)
    else:
        _tell(tournament, users, Kind.NO_CHAMPION, actor=actor, news=outcome)
    if waits := [_wait_key(match) for match in tournament.matches.filter(outcome="")]:
        withdraw_notices(*waits)
    _broadcast(tournament, outcome)
