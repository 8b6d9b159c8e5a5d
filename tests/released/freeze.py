"""Freezes the checked-out release into a new folder beside this file.

    bash .ci/with-postgres .venv/bin/python -m tests.released.freeze v2

What a folder already holds is never written again.
"""

import gzip
import json
import sys
import tarfile
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from tests.databases import SERVER, scratch_database
from tests.released.sites import Site
from tests.released.surface import HERE


def write(path, content):
    path.write_bytes(gzip.compress(content.encode(), mtime=0))


def pack(data, names, target):
    def anonymous(member):
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return member

    with tarfile.open(target, "w:gz") as archive:
        for name in names:
            archive.add(data / name, name, filter=anonymous)


def freeze_site(site, target):
    demo = json.loads(site.palestra("demo", "--json"))
    with site.visited() as visit:
        cookies = {user: visit("sign_in", user, password) for user, password in demo["users"].items()}
        site_facts = visit("tests.released.freeze_data:add", demo["referee"])
        visit("command", "worker", "--once")
        wanted = [site_facts[key] for key in ("referee", "warriors", "fights", "portrayed")]
        # The second look counts whatever rows the first one added.
        visit("observe", *wanted)
        site_facts |= {"seen": visit("observe", *wanted), "cookies": cookies, "passwords": demo["users"]}
        export = visit("export_file", demo["referee"], site_facts["fatal_fight"])
    site_facts["moment"] = datetime.now(UTC).isoformat()
    target.mkdir()
    write(target / "facts.json.gz", json.dumps(site_facts, indent=1, ensure_ascii=False))
    write(target / "export.json.gz", export)
    if site.database_url:
        site.run("pg_dump", "--format=custom", f"--file={target / 'palestra.dump'}", site.database_url)
        pack(site.data, ["secret_key", "uploads"], target / "palestra-files.tar.gz")
    else:
        site.palestra("backup", target / "backup.zip")
        pack(site.data, sorted(path.name for path in site.data.iterdir()), target / "folder.tar.gz")


def main(release):
    if not SERVER:
        sys.exit("Run this through .ci/with-postgres: a release is frozen on both databases.")
    folder = HERE / release
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, scratch_database() as url:
        if not (folder / "modules.json").exists():
            with Site(Path(scratch) / "surface").visited() as visit:
                visit("tests.released.freeze_surface:freeze", release)
        for name, database_url in (("sqlite", ""), ("postgresql", url)):
            if not (folder / name).exists():
                freeze_site(Site(Path(scratch) / name, database_url), folder / name)


if __name__ == "__main__":
    main(*sys.argv[1:])
