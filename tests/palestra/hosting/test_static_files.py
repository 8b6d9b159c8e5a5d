import re

import pytest
from django.conf import settings

from palestra.hosting.static_files import MINIFIERS

SCRIPTS = sorted((settings.ASSETS / "static/js").glob("*.js"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
def test_minifying_leaves_template_literals_alone(script):
    """The minifier cannot read one that is nested in another."""
    source = re.sub(r"(?m)^\s*(//|/?\*).*$| // .*$", "", script.read_text())
    literals = re.findall(r"`[^`]*`", source)
    assert all(literal.count("${") <= literal.count("}") for literal in literals)
    assert re.findall(r"`[^`]*`", MINIFIERS["js"](script.read_text())) == literals
