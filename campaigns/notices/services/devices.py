"""Services that add, set up, test and end the devices to which a user's notices are pushed."""

from collections.abc import Collection
from datetime import time

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_user
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_text
from campaigns.notices import web_push
from campaigns.notices.models import MAX_DEVICE_NAME, MAX_ENDPOINT, MAX_PUSH_KEY, Device
from campaigns.notices.push_groups import Group
from campaigns.notices.push_messages import TEST_TAG

MAX_DEVICES = 10


@transaction.atomic
def add_device(*, user: User, name: str, endpoint: str, p256dh: str, auth: str, token: str = "") -> Device:
    """Store a browser's subscription.

    A browser that is known already, by its cookie's `token` or its address, keeps its choices if it was this
    user's, and otherwise stops getting the other's notices.
    """
    lock_user(user)
    check_text("name", name, MAX_DEVICE_NAME, required=True)
    if len(endpoint) > MAX_ENDPOINT or not web_push.service_of(endpoint):
        raise ValidationError(
            _("This site does not send to your browser's push service. Try another browser.")
        )
    if max(len(p256dh), len(auth)) > MAX_PUSH_KEY or not web_push.are_keys(p256dh, auth):
        raise ValidationError(_("Your browser sent keys that cannot be used. Reload the page and try again."))
    user.devices.exclude(password_mark=user.get_session_auth_hash()).delete()
    known = Device.objects.filter(Q(token=token) | Q(endpoint=endpoint))
    device = known.filter(user=user).first() or Device(user=user, name=name)
    known.exclude(pk=device.pk).delete()
    if not device.pk and user.devices.count() >= MAX_DEVICES:
        message = _("You can have at most %(most)d devices. Remove one first.")
        raise ValidationError(message % {"most": MAX_DEVICES})
    device.endpoint, device.p256dh, device.auth = endpoint, p256dh, auth
    device.password_mark = user.get_session_auth_hash()
    device.language, device.time_zone = translation.get_language(), timezone.get_current_timezone_name()
    device.free_at, device.lease, device.failures, device.fault = timezone.now(), "", 0, ""
    device.save()
    return device


@transaction.atomic
def set_up_device(
    *,
    user: User,
    device: Device,
    name: str,
    groups: Collection[str],
    quiet_from: time | None = None,
    quiet_until: time | None = None,
) -> None:
    _lock_as_owner(user, device)
    check_text("name", name, MAX_DEVICE_NAME, required=True)
    for group in groups:
        check_among("groups", group, Group.values)
    if (quiet_from is None) != (quiet_until is None):
        raise ValidationError(
            {"quiet_until" if quiet_from else "quiet_from": _("Give both times, or neither.")}
        )
    if quiet_from and quiet_from == quiet_until:
        raise ValidationError({"quiet_until": _("The quiet hours cannot end when they begin.")})
    Device.objects.filter(pk=device.pk).update(
        name=name,
        muted=[group for group in Group.values if group not in groups],
        quiet_from=quiet_from,
        quiet_until=quiet_until,
        time_zone=timezone.get_current_timezone_name(),
    )
    # What the old quiet hours held back is looked at again.
    device.pushes.filter(due__gt=timezone.now()).update(due=timezone.now())


@transaction.atomic
def try_device(*, user: User, device: Device) -> None:
    """Queue a test. It waits neither for quiet hours nor for a retry, but only if the service asked us to."""
    _lock_as_owner(user, device)
    found = Device.objects.filter(pk=device.pk)
    if found.select_for_update().first():
        device.pushes.update_or_create(tag=TEST_TAG, defaults={"due": timezone.now()})
        found.filter(lease="").exclude(fault=Device.Fault.BUSY).update(free_at=timezone.now())


@transaction.atomic
def remove_device(*, user: User, device: Device) -> None:
    _lock_as_owner(user, device)
    Device.objects.filter(pk=device.pk).delete()


def end_device(*, token: str) -> None:
    """Someone has signed out of the browser that has this token."""
    Device.objects.filter(token=token).delete()


def confirm_device(*, user: User, token: str) -> None:
    """The user has given his password in the browser that has this token, so it is nobody else's."""
    Device.objects.filter(token=token).exclude(user=user).delete()
    user.devices.filter(token=token).update(password_mark=user.get_session_auth_hash())


def _lock_as_owner(user: User, device: Device) -> None:
    if device.user_id != user.pk:
        raise PermissionDenied(_("That device is not yours."))
    lock_user(user)
