"""Imports a campaign's file. Nobody sees it until the last transaction, and a refusal leaves nothing."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import IO, Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_user
from campaigns.accounts.models import PLACEHOLDER_MARK, User
from campaigns.jobs.kinds import Progress
from campaigns.models import Campaign, Member, Role
from campaigns.pictures.selectors import quota_of
from campaigns.pictures.services import FULL_SIDE, SMALL_SIDE
from combat.models import Fight, Post
from combat.models.fights import today
from combat.refereeing.services.pauses import LONGEST_PAUSE
from combat.services.pipeline import change_fight
from palestra.search.services import catch_up
from palestra.transfer import tables
from palestra.transfer.archive import MAX_GROUP, ROWS, Archive, Block, Refused, inspecting, require, too_large
from palestra.transfer.checks import check_campaign, check_fight
from palestra.transfer.incoming import Incoming, Translator, is_stamped
from palestra.transfer.models import Arrival, Placeholder
from palestra.transfer.pictures import clean_picture
from palestra.transfer.schema.campaign import CAMPAIGN
from palestra.transfer.schema.fights import FIGHTS, OF_FIGHTS
from palestra.transfer.schema.table import Table
from palestra.transfer.staging import discard, writing
from warriors.portraits.images import SIDE

SIDES = {"file": FULL_SIDE, "small": SMALL_SIDE, "portrait": SIDE}
# For the progress: a picture takes about as long as this many rows.
ROWS_A_PICTURE = 200
ROWS_AT_ONCE = 250
SECONDS_OF_INDEXING = 2


def import_campaign(
    *, user: User, file: IO[bytes], progress: Progress, on_arrival: Callable[[Campaign], None] | None = None
) -> Campaign:
    """Make a new campaign, with the user as its referee. `on_arrival` is part of the last transaction."""
    _require_active(user)
    archive = Archive(file)
    archive.check_sums()
    work = _Import(archive, progress)
    try:
        work.load()
        work.open(user, on_arrival)
    except BaseException:
        if work.campaign.pk:
            discard(work.campaign)
        raise
    return work.campaign


def _require_active(user: User) -> None:
    if not User.objects.filter(pk=user.pk, is_active=True).exists():
        raise PermissionDenied(_("That account cannot referee a campaign."))


class _Import:
    def __init__(self, archive: Archive, progress: Progress) -> None:
        self._archive, self._progress = archive, progress
        self._ids = Translator()
        self._counts: Counter[str] = Counter()
        self._last: Table | None = None
        # The rows that wait for a later table's ids: those of the present group of fights, and the others.
        self._waiting: dict[bool, list[tuple[Table, Incoming]]] = {True: [], False: []}
        # What the campaign will be once it is whole.
        self._switches: dict[str, bool] = {}
        self._pictures_size = self._group_size = self._done = 0
        self._total = sum(archive.manifest.rows.values()) + ROWS_A_PICTURE * archive.files

    @property
    def campaign(self) -> Campaign:
        return self._ids.campaign

    def load(self) -> None:
        for block in self._archive.blocks():
            self._load(block)
        self._finish_group()
        with inspecting(ROWS):
            require(self._last and self._counts == self._archive.manifest.rows, "some rows are missing")
        self._fill_in(of_group=False)
        check_campaign(self.campaign)
        for pk in list(self.campaign.fights.filter(status__in=Fight.OPEN).values_list("pk", flat=True)):
            with inspecting("an open fight"), writing(self.campaign):
                _receive(Fight.objects.get(pk=pk))
            self._report()
        # The index's triggers have queued every row.
        while not catch_up(SECONDS_OF_INDEXING, in_background=True):
            with writing(self.campaign):
                self._report()

    def open(self, user: User, on_arrival: Callable[[Campaign], None] | None) -> None:
        with writing(self.campaign):
            lock_user(user)
            _require_active(user)
            Member.objects.create(campaign=self.campaign, user=user, role=Role.REFEREE)
            Campaign.objects.filter(pk=self.campaign.pk).update(**self._switches)
            Arrival.objects.filter(pk=self.campaign.pk).delete()
            if on_arrival:
                on_arrival(self.campaign)
        self.campaign.refresh_from_db()

    def _report(self, steps: int = 0) -> None:
        self._done += steps
        self._progress(min(self._done, self._total - 1), self._total)

    def _load(self, block: Block) -> None:
        with inspecting(ROWS):
            table = self._next_table(block.table)
        if table in OF_FIGHTS:
            self._group_size += len(block.rows)
        else:
            self._finish_group()
        if self._group_size > MAX_GROUP:
            raise too_large()
        rows = self._ids.read(table, block)
        with inspecting(table.name):
            self._counts[table.name] += len(rows)
            require(
                self._counts[table.name] <= self._archive.manifest.rows.get(table.name, 0), "too many rows"
            )
            if table is CAMPAIGN:
                require(len(rows) == 1, "there is more than one")
                self._begin(rows[0].row)
                return
            step = len(rows) if table.name == "events" else ROWS_AT_ONCE
            for first in range(0, len(rows), step):
                self._store(table, rows[first : first + step])
        for incoming in rows:
            if incoming.files:
                self._store_files(table, incoming)
        self._report(len(rows))

    def _next_table(self, name: str) -> Table:
        require(name in tables.NAMED, "a table is unknown")
        table, last = tables.NAMED[name], self._last
        if not last or table is CAMPAIGN:
            is_due = not last and table is CAMPAIGN
        else:
            is_next_group = table is FIGHTS and last in OF_FIGHTS
            is_due = is_next_group or tables.TABLES.index(table) >= tables.TABLES.index(last)
        require(is_due, f"{name} is out of order")
        self._last = table
        return table

    def _begin(self, campaign: Campaign) -> None:
        self._switches = {"public": campaign.public, "archived": campaign.archived}
        campaign.public, campaign.archived, created = False, True, campaign.created
        with transaction.atomic():
            campaign.save()
            Campaign.objects.filter(pk=campaign.pk).update(created=created)
            Arrival.objects.create(campaign=campaign)
        self._ids.campaign = campaign
        people = list(enumerate(self._archive.manifest.people, 1))
        for first in range(0, len(people), ROWS_AT_ONCE):
            with writing(campaign):
                self._add_people(people[first : first + ROWS_AT_ONCE])

    def _add_people(self, people: list[tuple[int, Any]]) -> None:
        """Everyone gets a placeholder, whether or not someone here has his name."""
        campaign = self.campaign
        users = User.objects.bulk_create(
            User(
                username=f"{person.name}{PLACEHOLDER_MARK}{campaign.pk}.{number}",
                password=make_password(None),
                is_active=False,
            )
            for number, person in people
        )
        for (number, person), user in zip(people, users, strict=True):
            self._ids.remember_person(number, user, is_member=bool(person.role))
            was_referee = person.role == Role.REFEREE
            Placeholder.objects.create(campaign=campaign, user=user, was_referee=was_referee)
            if person.role:
                campaign.members.create(user=user, role=Role.PLAYER if was_referee else person.role)

    def _store(self, table: Table, batch: list[Incoming]) -> None:
        rows, manager = [one.row for one in batch], table.model._base_manager
        stamped = [name for name, one in table.fields.items() if is_stamped(one)]
        dates = [{name: getattr(row, name) for name in stamped} for row in rows]
        with writing(self.campaign):
            manager.bulk_create(rows)
            if stamped:
                for row, own in zip(rows, dates, strict=True):
                    vars(row).update(own)
                manager.bulk_update(rows, stamped)
        for one in batch:
            if one.key:
                self._ids.remember(table.name, one.key, one.row)
            if one.ahead:
                # Of most rows only the id is kept meanwhile.
                kept = one if table is FIGHTS else replace(one, row=table.model(pk=one.row.pk))
                self._waiting[table is FIGHTS or table.with_fight].append((table, kept))

    def _store_files(self, table: Table, incoming: Incoming) -> None:
        """The row has their names already, so that whatever happens they can be found and deleted."""
        changes: dict[str, Any] = {}
        for column, member in incoming.files.items():
            with inspecting(f"{table.name} {incoming.key}"):
                picture = clean_picture(self._archive.take(member), SIDES[column])
            if table.name == "pictures":
                self._count_picture(len(picture.content))
                changes["size"] = changes.get("size", 0) + len(picture.content)
            if column == "file":
                changes |= {"width": picture.width, "height": picture.height}
            name = getattr(incoming.row, column).name
            changes[column] = default_storage.save(name, ContentFile(picture.content))
        with writing(self.campaign):
            table.model.objects.filter(pk=incoming.row.pk).update(**changes)
        self._report(ROWS_A_PICTURE * len(incoming.files))

    def _count_picture(self, size: int) -> None:
        self._pictures_size += size
        if self._pictures_size > (limit := quota_of(self.campaign).limit):
            message = _("That campaign's pictures take more than the %(limit)s that this site allows one.")
            raise Refused(message % {"limit": filesizeformat(limit)}, code="quota")

    def _fill_in(self, *, of_group: bool) -> None:
        waiting, self._waiting[of_group] = self._waiting[of_group], []
        for first in range(0, len(waiting), ROWS_AT_ONCE):
            with writing(self.campaign):
                for table, incoming in waiting[first : first + ROWS_AT_ONCE]:
                    with inspecting(f"{table.name} {incoming.key}"):
                        self._fill_in_row(table, incoming, of_group)

    def _fill_in_row(self, table: Table, incoming: Incoming, of_group: bool) -> None:
        assert incoming.key
        changes = {}
        for name, key in incoming.ahead.items():
            target = table.columns[name].target
            changes[table.fields[name].attname] = self._ids.of(target, key)
            if of_group:
                own = self._ids.fight_of(table.name, incoming.key)
                require(self._ids.fight_of(target, key) == own, "it points into another fight")
        table.model.objects.filter(pk=incoming.row.pk).update(**changes)
        vars(incoming.row).update(changes)

    def _finish_group(self) -> None:
        if not (fights := self._ids.fights):
            return
        self._fill_in(of_group=True)
        for key, fight in fights.items():
            with inspecting(f"fights {key}"):
                check_fight(fight)
            self._report()
        whispers = Post.objects.filter(fight=OuterRef("pk"), private=True, private_to=None)
        with writing(self.campaign):
            for fight in fights.values():
                row = Fight.objects.filter(pk=fight.pk)
                row.update(snapshot=fight.snapshot, has_whispers=Exists(whispers))
        self._ids.forget_group()
        self._group_size = 0


def _receive(fight: Fight) -> None:
    """Pause a fight that was under way. A challenge only has its clock set again."""
    with change_fight(None, fight) as locked:
        if fight.status in Fight.UNDER_WAY:
            fight.paused_until = today() + LONGEST_PAUSE
            fight.pause = locked.add_post(Post.Voice.HOUSE, kind=Post.Kind.NOTICE, act=Post.Act.MOVED)
