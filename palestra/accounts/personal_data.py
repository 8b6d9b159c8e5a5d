"""Builds a user's data download, from a list of every field that points at a user.

A test fails when a model adds such a field that is not listed here.
"""

from operator import attrgetter
from typing import Any

import msgspec
from django.apps import apps
from django.db.models import Model

from campaigns.accounts.models import User
from combat.models.standings import Standing
from palestra.arena.models import Career
from warriors.checks.selectors import dice_of
from warriors.models import Warrior
from warriors.sheets.selectors.numbers import SLOTS, sheet_of

# By model and field: the section of the download, and the columns in it. No token and no seed is among them.
DOWNLOADED = {
    "account.EmailAddress.user": ("email_addresses", "email verified primary"),
    "api.Token.user": ("api_tokens", "name may_play created last_used"),
    "notices.Subscription.user": ("mail_preferences", "mail discord_id"),
    "notices.Device.user": (
        "devices",
        "name muted quiet_from quiet_until language time_zone created delivered",
    ),
    "notices.Notice.user": ("notices", "campaign kind path data read created"),
    "campaigns.Member.user": ("memberships", "campaign campaign__name campaign__practice role joined"),
    "campaigns.Removal.user": ("removed_from", "campaign"),
    "campaigns.JoinRequest.user": ("join_requests", "campaign role message created"),
    "campaigns.ScenePost.author": (
        "talk",
        "campaign scene voice speaker text text_with_secrets private by_token created edited",
    ),
    "campaigns.Scene.opener": ("scenes_opened", "id campaign title created"),
    "campaigns.SceneReader.user": ("scene_bookmarks", "scene read_to follows"),
    "lore.Revision.author": ("lore_edits", "page title text summary created"),
    "pictures.Picture.uploader": ("pictures", "campaign key alt width height created"),
    "notes.Note.owner": ("pads", "campaign text updated"),
    "warriors.Warrior.owner": (
        "warriors",
        "id campaign name description epitaph portrait status characteristics wins losses draws created "
        "origin kills weeks weeks_spent",
    ),
    "warriors.Change.actor": ("sheet_changes", "warrior kind data note created"),
    "combat.Fight.proposer": ("challenges", "id campaign status created"),
    "combat.Combatant.player": (
        "fights",
        "fight warrior name side phrase preferences orders queued queued_text",
    ),
    "combat.Post.author": (
        "posts",
        "fight number kind text text_with_secrets private by_token created edited",
    ),
    "combat.Post.private_to": ("private_conversations", "fight author__username text created"),
    "reports.Report.reporter": ("reports", "campaign kind reason for_operator created closed"),
    "operator.LogEntry.person": ("operator_log", "act campaign note created"),
    "operator.LogEntry.operator": ("acts_as_operator", "act campaign created"),
    "combat.Absence.user": ("absences", "since until"),
    "combat.Bookmark.user": ("bookmarks", "fight read"),
    "combat.Simulation.user": ("simulations", "campaign names fought wins deaths created"),
}
# These say nothing about the user: passing work, copies of whose turn it is, and Django's unused permissions.
NOT_DOWNLOADED = {
    "accounts.Letter.user",
    "jobs.Job.user",
    "transfer.Placeholder.user",
    "transfer.Upload.user",
    # A copy of his own post, whose reporter must stay unknown to him.
    "reports.Report.author",
    "campaigns.Scene.waits_for",
    "campaigns.Scene_waits_for.user",
    "campaigns.ScenePost.readers",
    "campaigns.ScenePost_readers.user",
    "combat.Post.readers",
    "combat.Post_readers.user",
    "combat.Summons.player",
    "combat.Fight.waits_for",
    "combat.Fight.paused_for",
    "accounts.User_groups.user",
    "accounts.User_user_permissions.user",
}
_ACCOUNT = ("username", "email", "language", "time_zone", "date_joined", "last_login")


def data_of(user: User) -> dict[str, Any]:
    data: dict[str, Any] = {"version": 1, "account": {name: getattr(user, name) for name in _ACCOUNT}}
    for place, (section, columns) in DOWNLOADED.items():
        model, field = place.rsplit(".", 1)
        rows = apps.get_model(model)._default_manager.filter(**{field: user}).order_by("pk")
        data[section] = list(rows.values(*columns.split()))
    data["dice"] = dice_of(user)
    warriors = Warrior.objects.filter(owner=user).select_related("campaign", "standing", *SLOTS)
    by_id = warriors.prefetch_related(
        "injuries", "styles", "studies__style", "results", "history", "prizes"
    ).in_bulk()
    for row in data["warriors"]:
        row |= _sheet(by_id[row["id"]])
    careers = Career.objects.filter(warrior__owner=user).order_by("pk")
    data["arena_careers"] = list(careers.values("warrior", "school", "mortal", "rung", "bouts", "reached"))
    return data


def _sheet(warrior: Warrior) -> dict[str, Any]:
    """What a warrior's own row does not say. His skills are as they stand, after injuries."""
    sheet = sheet_of(warrior)
    return {
        "attack": sheet.attack,
        "defence": sheet.defence,
        "skills": sheet.skills,
        "styles": msgspec.to_builtins(sheet.styles),
        "studies": [
            {"style": str(study.style), **_fields(study, "status alone lessons")}
            for study in warrior.studies.all()
        ],
        "kit": msgspec.to_builtins(sheet.loadout),
        "injuries": [
            _fields(injury, "name location kind characteristic points weeks fight_id")
            for injury in warrior.injuries.all()
        ],
        "prizes": [{"name": str(one), **_fields(one, "reason awarded")} for one in warrior.prizes.all()],
        "rating": getattr(warrior, "standing", Standing()).rating,
        "results": [
            _fields(result, "fight_id outcome ranked rating change")
            for result in sorted(warrior.results.all(), key=attrgetter("pk"))
        ],
        "history": [_fields(change, "kind data note fight_id created") for change in warrior.history.all()],
    }


def _fields(row: Model, names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names.split()}
