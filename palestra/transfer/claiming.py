"""Claim links: each hands all that a placeholder holds to whoever first uses it."""

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign, lock_user
from campaigns.access.seats import require_referee
from campaigns.accounts.models import User
from campaigns.members.services.joining import delete_join_request
from campaigns.models import Campaign, Role, new_token
from campaigns.notices.models import Kind
from campaigns.notices.selectors import referees_of
from campaigns.notices.services.notify import tell
from campaigns.prose.fields import MAX_PROSE
from combat.models import Combatant, Fight
from combat.services.pipeline import refresh_wait
from palestra.transfer.columns import PEOPLE, READERS, READERS_BY_PART
from palestra.transfer.models import Placeholder
from palestra.transfer.schema.table import Table
from palestra.transfer.secret_tags import TAGGED, names_person, on_claim, retagged
from palestra.transfer.selectors import placeholder_by_token
from palestra.transfer.tables import TABLES

# By table, the other column of those in which one person has at most one row for a thing.
ONE_EACH = {
    "scene_waits": "scene",
    "scene_post_readers": "scenepost",
    "scene_bookmarks": "scene",
    "post_readers": "post",
    "bookmarks": "fight",
}
# By model, the column that may come to name a placeholder after its import.
SINCE_ARRIVAL = {"reports.Report": "author", "operator.LogEntry": "person"}


@transaction.atomic
def renew_link(*, user: User, placeholder: Placeholder) -> None:
    lock_campaign(placeholder.campaign)
    require_referee(user, placeholder.campaign)
    Placeholder.objects.filter(pk=placeholder.pk).update(token=new_token())


def renew_all_links(campaign: Campaign) -> None:
    """Replace every claim link, after a user who has seen them is banned. The caller has the lock."""
    for pk in campaign.placeholders.values_list("pk", flat=True):
        Placeholder.objects.filter(pk=pk).update(token=new_token())


@transaction.atomic
def claim_place(*, user: User, placeholder: Placeholder) -> None:
    """Give the user the placeholder's role, warriors, fights, posts and secrets, and delete it."""
    campaign, former = placeholder.campaign, placeholder.user
    lock_user(user)
    lock_campaign(campaign)
    if not placeholder_by_token(placeholder.token):
        raise ValidationError(_("This link no longer works."), code="revoked")
    open_fights = campaign.fights.filter(status__in=Fight.OPEN).order_by("pk")
    fights = list(open_fights.filter(_fought_by(former)))
    if open_fights.filter(_fought_by(former, house=False), _fought_by(user, house=False)).exists():
        message = _("You and %(name)s are in the same fight, so you cannot take that place until it is over.")
        raise ValidationError(message % {"name": former.bare_name}, code="same_fight")
    _join_pads(campaign, former, user)
    _take_role(campaign, former, user)
    for table in TABLES:
        _hand_over(table, campaign, former, user)
    for label, column in SINCE_ARRIVAL.items():
        apps.get_model(label).objects.filter(**{column: former}).update(**{column: user})
    User.objects.filter(pk=former.pk).delete()
    for fight in fights:
        refresh_wait(fight)
    where = campaign, f"placeholder:{placeholder.pk}", reverse("members", args=[campaign.pk])
    tell(
        referees_of(campaign),
        Kind.JOINED,
        *where,
        actor=user,
        name=user.username,
        news=lambda: _("The link of %(name)s has been used.") % {"name": former.bare_name},
    )


def _fought_by(player: User, **how: bool) -> Q:
    return Q(pk__in=Combatant.objects.filter(player=player, **how).values("fight"))


def _join_pads(campaign: Campaign, former: User, user: User) -> None:
    old, own = (campaign.notes.filter(owner=one).first() for one in (former, user))
    if not (old and own):
        return
    own.text = f"{own.text}\n\n{old.text}"
    if len(own.text) > MAX_PROSE:
        raise ValidationError(_("Your pad here and the old one are too long to join. Shorten yours first."))
    old.delete()
    own.save()


def _take_role(campaign: Campaign, former: User, user: User) -> None:
    """A placeholder that had left, or has been removed, gives no role. Nobody loses one."""
    if not (place := campaign.members.filter(user=former).first()):
        if campaign.removals.filter(user=former).exists() and not campaign.members.filter(user=user).exists():
            campaign.removals.get_or_create(user=user)
        return
    member, _made = campaign.members.get_or_create(user=user, defaults={"role": place.role})
    if member.role == Role.SPECTATOR:
        campaign.members.filter(user=user).update(role=place.role)
    delete_join_request(campaign, user)


def _hand_over(table: Table, campaign: Campaign, former: User, user: User) -> None:
    rows = table.rows_of(campaign)
    for name, column in table.columns.items():
        if column in (READERS, READERS_BY_PART):
            _rename_reader(rows, name, former, user)
        elif column.target == PEOPLE:
            # No other campaign has a row of his, so the index on the user is enough.
            his = table.model._base_manager.filter(**{name: former})
            if other := ONE_EACH.get(table.name):
                his.filter(**{f"{other}__in": rows.filter(**{name: user}).values(other)}).delete()
            his.update(**{name: user})


def _rename_reader(rows: QuerySet, column: str, former: User, user: User) -> None:
    def renamed(readers: list[int]) -> list[int]:
        return sorted({user.pk if one == former.pk else one for one in readers})

    def rename(name: str, readers: list[int]) -> str:
        return on_claim(name, user) if former.pk in readers and names_person(name, former) else name

    if not (prose := TAGGED.get(column)):
        for pk, readers in list(rows.filter(**{f"{column}__isnull": False}).values_list("pk", column)):
            if former.pk in readers:
                rows.model.objects.filter(pk=pk).update(**{column: renamed(readers)})
        return
    for pk, parts, text in list(rows.exclude(**{prose: ""}).values_list("pk", column, prose)):
        if any(former.pk in readers for readers in parts or ()):
            changes = {column: [renamed(one) for one in parts], prose: retagged(text, parts, rename)}
            rows.model.objects.filter(pk=pk).update(**changes)
