"""Collects static files for `serve`: minified, named by their contents, and compressed."""

from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

# By folder. Vendored files come minified.
MINIFIERS = {"css": cssmin, "js": jsmin}
# django-htmx also ships htmx 4 and an unminified htmx 2. Compressing them would take seconds.
UNUSED_FILES = ["django_htmx/*-4.*", "django_htmx/htmx-2.js"]
PROCESSED_WITH = ("django", "rcssmin", "rjsmin", "whitenoise")
DIGEST_FILE = ".collected"


class MinifiedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        for name, (source, path) in paths.items():
            if minify := MINIFIERS.get(Path(name).parts[0]):
                with source.open(path) as file:
                    Path(self.path(name)).write_bytes(minify(file.read()))
                paths[name] = self, name
        return super().post_process(paths, **options)


def collect_static_files() -> None:
    """Collect the files, unless they and their sources are as they were. Compressing takes over a second."""
    root = Path(settings.STATIC_ROOT)
    record, sources = root / DIGEST_FILE, _digest_of_sources()
    if not record.exists() or record.read_bytes() != sources + _digest_of_folder(root):
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED_FILES)
        record.write_bytes(sources + _digest_of_folder(root))


def _digest_of_sources() -> bytes:
    """It covers the code that processes them too."""
    files = [(name, Path(folder.path(name))) for one in get_finders() for name, folder in one.list([])]
    versions = " ".join(map(version, PROCESSED_WITH))
    return _digest([*files, (versions, Path(__file__))])


def _digest_of_folder(root: Path) -> bytes:
    return _digest([(str(path.relative_to(root)), path) for path in root.rglob("[!.]*") if path.is_file()])


def _digest(files: list[tuple[str, Path]]) -> bytes:
    digest = sha256()
    for name, path in sorted(files):
        digest.update(name.encode() + sha256(path.read_bytes()).digest())
    return digest.digest()
