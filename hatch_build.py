"""Puts the templates, the static files and the compiled translations in the wheel. Needs no gettext."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Assets(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        catalogues = sorted(root.glob("palestra/locale/*/LC_MESSAGES/*.po"))
        self.scratch = TemporaryDirectory()

        # An editable install reads everything from the checkout.
        if version == "editable":
            for source in catalogues:
                polib.pofile(str(source)).save_as_mofile(str(source.with_suffix(".mo")))
            return

        include = build_data["force_include"]
        for folder in ("templates", "static"):
            include[str(root / folder)] = f"palestra/{folder}"
        for number, source in enumerate(catalogues):
            compiled = str(Path(self.scratch.name, f"{number}.mo"))
            polib.pofile(str(source)).save_as_mofile(compiled)
            include[compiled] = source.relative_to(root).with_suffix(".mo").as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
