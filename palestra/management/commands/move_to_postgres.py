"""`palestra move_to_postgres`: copies the SQLite database to PostgreSQL."""

from typing import Any

from django.core.management.base import BaseCommand

from palestra.hosting.backups.move_to_postgres import move


class Command(BaseCommand):
    help = "Copy the data folder's SQLite database into the empty one at DATABASE_URL. Stop the server first."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Copied {move()} rows. From now on, give every command this DATABASE_URL.")
        self.stdout.write("The SQLite database is unchanged. Uploads and the secret key stay where they are.")
