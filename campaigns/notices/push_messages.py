"""What a push says. It shows on a locked screen, so it has a notice's title and never its prose or news."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from campaigns.notices.models import NEEDING_ACTION, Device, Kind, Notice
from campaigns.notices.web_push import Message
from campaigns.notices.wording import describe_notice, notice_fact, printable

# How long a push is tried, and then how long its service keeps it for a device that is off.
LIFETIME = timedelta(days=3)
TEST_TAG, TEST_SECONDS_TO_LIVE = "test", 300
# A push service need take only 4,096 bytes.
MAX_LINE = 200
DECISIONS = (Kind.TURN, Kind.REMINDER, Kind.RULING, Kind.CLOSING)


def tag_of(notice: Notice) -> str:
    """A device shows one notice for each tag. A fight's result takes the place of its last question."""
    return notice.topic.replace("result:", "fight:")


def notice_message(device: Device, notice: Notice) -> Message:
    asks = notice.kind in NEEDING_ACTION
    left = notice.due - timezone.now() if asks and notice.due and notice.due > timezone.now() else None
    with _locale_of(device):
        lines = [str(notice.campaign or "Palestra")]
        if left:
            when = date_format(timezone.localtime(notice.due), "D j M, H:i")
            lines.append(_("You have until %(when)s") % {"when": when})
        path = notice.path + ("#decision" if notice.kind in DECISIONS and "#" not in notice.path else "")
        payload = _payload(device, describe_notice(notice).title, lines, tag_of(notice), path, asks=asks)
    return Message(payload, tag_of(notice), int(min(left or LIFETIME, LIFETIME).total_seconds()), urgent=asks)


def outdated_message(device: Device, notice: Notice) -> Message:
    """Replace, without a sound, a notice that asks for something no longer wanted."""
    with _locale_of(device):
        title = _("No longer waiting for you: %(name)s") % {"name": notice_fact(notice, "name")}
        payload = _payload(
            device, title, [str(notice.campaign or "Palestra")], tag_of(notice), notice.path, silent=True
        )
    return Message(payload, tag_of(notice), int(LIFETIME.total_seconds()))


def trial_message(device: Device) -> Message:
    with _locale_of(device):
        lines = [_("This is how you will hear that it is your turn.")]
        payload = _payload(device, _("Notices work on this device"), lines, TEST_TAG, reverse("inbox"))
    return Message(payload, TEST_TAG, TEST_SECONDS_TO_LIVE, urgent=True)


@contextmanager
def _locale_of(device: Device) -> Iterator[None]:
    with translation.override(device.user.language or device.language), timezone.override(device.zone):
        yield


def _payload(device: Device, title: str, lines: list[str], tag: str, path: str, **flags: bool) -> bytes:
    """A service worker of an earlier version may read this, so no field changes its meaning."""
    fields = {
        "title": printable(title)[:MAX_LINE],
        "body": "\n".join(printable(line)[:MAX_LINE] for line in lines),
        "tag": tag,
        "path": path,
        "lang": translation.get_language(),
        "waiting": import_string(settings.WAITING_COUNT)(device.user),
    }
    return json.dumps(fields | flags, ensure_ascii=False).encode()
