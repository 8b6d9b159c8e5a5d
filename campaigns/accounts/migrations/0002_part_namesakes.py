"""Parts the accounts that share a name or an address, so that the next migration can forbid it."""

import logging
from itertools import count

from django.db import migrations

from campaigns.accounts.models import NameKeyField, name_key

MAX_NAME = 30

logger = logging.getLogger(__name__)


def part_names(apps, schema_editor):
    """The oldest account keeps the name, and each later one gets a number."""
    users = list(apps.get_model("accounts", "User").objects.order_by("pk"))
    taken, kept = {name_key(user.username) for user in users}, set()
    for user in users:
        if name_key(old := user.username) in kept:
            numbered = (f"{old[: MAX_NAME - len(str(n)) - 1]}-{n}" for n in count(2))
            user.username = next(name for name in numbered if name_key(name) not in taken)
            taken.add(name_key(user.username))
            logger.warning("The account %s is now %s: an older one has that name.", old, user.username)
        kept.add(name_key(user.username))
        user.save(update_fields=["username", "name_key"])


def part_addresses(apps, schema_editor):
    """An address stays with whoever confirmed it, or else with the oldest account that has it as its main one."""
    users = list(apps.get_model("accounts", "User").objects.order_by("pk"))
    addresses = apps.get_model("account", "EmailAddress").objects
    rows = list(addresses.order_by("-verified", "user", "-primary", "pk"))
    claims = [
        *((row.email, row.user_id) for row in rows if row.verified),
        *((user.email, user.pk) for user in users if user.email),
        *((row.email, row.user_id) for row in rows),
    ]
    owners = {address.lower(): user for address, user in reversed(claims)}

    kept, losers = {}, set()
    for row in rows:
        address = row.email.lower()
        if owners[address] != row.user_id:
            losers.add(row.user_id)
        if owners[address] != row.user_id or kept.setdefault(address, row) is not row:
            row.delete()
    for address, row in kept.items():
        if row.email != address:
            addresses.filter(pk=row.pk).update(email=address)

    for user in users:
        address = user.email.lower()
        if address and owners[address] != user.pk:
            losers.add(user.pk)
            other = addresses.filter(user=user).order_by("-primary", "-verified", "pk").first()
            address = other.email if other else ""
        if address != user.email:
            user.email = address
            user.save(update_fields=["email"])
        if not addresses.filter(user=user, primary=True).exists():
            addresses.filter(user=user, email=address).update(primary=True)
        if user.pk in losers:
            logger.warning("The account %s lost an address that belongs to another account.", user.username)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [
        migrations.AddField("user", "name_key", NameKeyField(blank=True, editable=False)),
        migrations.RunPython(part_names, migrations.RunPython.noop),
        migrations.RunPython(part_addresses, migrations.RunPython.noop),
    ]
