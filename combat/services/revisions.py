"""A fight's revision: the counter that open pages poll to learn that it has changed."""

from campaigns.changes.announcing import announce
from campaigns.sql.rows import write
from combat.models import Fight


def mark_changed(*fights: Fight) -> None:
    """Make open pages fetch these fights again. Nothing else moves the counter."""
    for fight in fights:
        write("UPDATE combat_fight SET revision = revision + 1 WHERE id = %s", fight.pk)
        fight.revision += 1
    announce(*(f"fight:{fight.pk}" for fight in fights))
