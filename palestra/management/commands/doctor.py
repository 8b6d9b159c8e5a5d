"""`palestra doctor`: says what is wrong with a site, and what to do."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from palestra.hosting.doctor import address, data, work
from palestra.hosting.doctor.findings import Level
from palestra.hosting.logs import redact

CHECKS = {
    "Database": data.check_database,
    "Disk": data.check_disk,
    "Cache": data.check_cache,
    "Uploads": data.check_uploads,
    "Server": address.check_server,
    "Address": address.check_address,
    "Worker": work.check_worker,
    "Mail": work.check_mail,
}


class Command(BaseCommand):
    help = "Check the site's database, disk, address, proxy, worker and mail, and say what to mend."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        faults = 0
        for part, check in CHECKS.items():
            for finding in check():
                faults += finding.level == Level.FAULT
                self.stdout.write(f"{finding.level:<6} {part}: {redact(finding.found)}")
                if finding.advice:
                    self.stdout.write(f"{'':<6} {finding.advice}")
                self.stdout.flush()
        if faults:
            raise CommandError(f"Faults found: {faults}.")
        self.stdout.write("No fault was found.")
