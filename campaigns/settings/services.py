"""Services that create a campaign, change its settings, and restore it from the archive."""

from django.conf import settings
from django.db import transaction

from campaigns.access.locks import lock_as_referee, lock_for_management
from campaigns.access.seats import require_referee
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_range, check_text
from campaigns.models import MAX_ALLOWANCE, Campaign, Member, Role
from campaigns.models.campaigns import MAX_PITCH, MAX_PLAYERS
from campaigns.prose.fields import check_prose


@transaction.atomic
def create_campaign(*, user: User, name: str, description: str, public: bool) -> Campaign:
    """Create a campaign with the user as its referee. It has no armoury yet: `found_campaign` adds that."""
    check_prose(description)
    campaign = Campaign(name=name.strip(), description=description, public=public)
    campaign.language, campaign.shows_checklist = user.language, True
    campaign.clean_fields()
    campaign.save()
    Member.objects.create(campaign=campaign, user=user, role=Role.REFEREE)
    return campaign


@transaction.atomic
def change_settings(
    *,
    user: User,
    campaign: Campaign,
    name: str,
    description: str,
    public: bool,
    fights_need_approval: bool,
    max_living_warriors: int,
    max_rerolls: int,
    forbids_tokens: bool | None = None,
) -> None:
    lock_as_referee(user, campaign)
    check_prose(description)
    check_range("max_living_warriors", max_living_warriors, 1, MAX_ALLOWANCE)
    check_range("max_rerolls", max_rerolls, 0, MAX_ALLOWANCE)
    campaign.name = name.strip()
    campaign.description = description
    campaign.public = public
    campaign.fights_need_approval = fights_need_approval
    campaign.max_living_warriors = max_living_warriors
    campaign.max_rerolls = max_rerolls
    if forbids_tokens is not None:
        campaign.forbids_tokens = forbids_tokens
    campaign.clean_fields(exclude={"automatic_rulings"})
    campaign.save()


@transaction.atomic
def change_recruiting(
    *,
    user: User,
    campaign: Campaign,
    pitch: str = "",
    language: str = "",
    wants_players: bool = False,
    max_players: int | None = None,
    admits_players: bool = False,
    approves_rolled: bool = False,
) -> None:
    """Requests and warriors that already wait stay on the desk."""
    lock_as_referee(user, campaign)
    check_text("pitch", pitch, MAX_PITCH)
    check_among("language", language, ["", *dict(settings.LANGUAGES)])
    if max_players is not None:
        check_range("max_players", max_players, 1, MAX_PLAYERS)
    campaign.pitch, campaign.language = " ".join(pitch.split()), language
    campaign.wants_players, campaign.max_players = wants_players, max_players
    campaign.admits_players, campaign.approves_rolled = admits_players, approves_rolled
    campaign.save()


@transaction.atomic
def hide_checklist(*, user: User, campaign: Campaign) -> None:
    lock_as_referee(user, campaign)
    campaign.shows_checklist = False
    campaign.save(update_fields=["shows_checklist"])


@transaction.atomic
def restore_campaign(*, user: User, campaign: Campaign) -> None:
    lock_for_management(campaign)
    require_referee(user, campaign)
    campaign.archived = False
    campaign.save(update_fields=["archived"])
