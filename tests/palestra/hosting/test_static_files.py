import os
import re

import pytest
from django.conf import settings

from palestra.hosting.static_files import MINIFIERS, collect_static_files

SCRIPTS = sorted((settings.ASSETS / "static/js").glob("*.js"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
def test_minifying_leaves_template_literals_alone(script):
    """The minifier cannot read one that is nested in another."""
    source = re.sub(r"(?m)^\s*(//|/?\*).*$| // .*$", "", script.read_text())
    literals = re.findall(r"`[^`]*`", source)
    assert all(literal.count("${") <= literal.count("}") for literal in literals)
    assert re.findall(r"`[^`]*`", MINIFIERS["js"](script.read_text())) == literals


def test_files_are_collected_again_only_after_a_change(settings, tmp_path):
    (source := tmp_path / "sources" / "css" / "own.css").parent.mkdir(parents=True)
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [tmp_path / "sources"], tmp_path / "static"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    minified = {"BACKEND": "palestra.hosting.static_files.MinifiedStorage"}
    settings.STORAGES = settings.STORAGES | {"staticfiles": minified}
    collected = tmp_path / "static" / "css" / "own.css"

    for colour in ("red", "tan"):
        source.write_text(f"p {{ color: {colour} }}")
        collect_static_files()
        assert collected.read_text() == f"p{{color:{colour}}}"

    os.utime(collected, (1, 1))
    collect_static_files()
    assert collected.stat().st_mtime == 1

    collected.unlink()
    collect_static_files()
    assert collected.read_text() == "p{color:tan}"
