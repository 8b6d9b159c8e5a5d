"""Collects static files for `serve`: minified, named by their contents, and compressed."""

from pathlib import Path
from typing import Any

from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

# By folder. Vendored files come minified.
MINIFIERS = {"css": cssmin, "js": jsmin}


class MinifiedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        for name, (source, path) in paths.items():
            if minify := MINIFIERS.get(Path(name).parts[0]):
                with source.open(path) as file:
                    Path(self.path(name)).write_bytes(minify(file.read()))
                paths[name] = self, name
        return super().post_process(paths, **options)
