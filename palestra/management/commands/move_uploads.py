"""`palestra move_uploads`: moves the data folder's uploads to the bucket."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from palestra.hosting.logs import redact
from palestra.hosting.sharing.uploads import move_to_bucket


class Command(BaseCommand):
    help = "Move the portraits and pictures in the data folder to the bucket at PALESTRA_S3_URL."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.BUCKET:
            raise CommandError("Set PALESTRA_S3_URL to the bucket that the uploads are to move to.")
        try:
            moved = move_to_bucket()
        # boto3's errors have no common parent.
        except Exception as error:
            raise CommandError(
                f"Cannot move the uploads ({redact(str(error))}). None is lost: run this again."
            ) from None
        self.stdout.write(f"Files moved to the bucket {settings.BUCKET['bucket_name']}: {moved}.")
