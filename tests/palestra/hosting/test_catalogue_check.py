"""The check that no Spanish is missing must be able to fail."""

import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest

SCRIPT = Path(__file__).parents[3] / ".ci" / "messages.py"
CATALOGUE = "palestra/locale/es/LC_MESSAGES/django.po"
SOURCE = '_("Parry")\n_("%(name)s falls") % x\nngettext("One wound", "%(n)d wounds", n)\n'
SPANISH = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "Parry"
msgstr "Parada"

msgid "%(name)s falls"
msgstr "Cae %(name)s"

msgid "One wound"
msgid_plural "%(n)d wounds"
msgstr[0] "Una herida"
msgstr[1] "%(n)d heridas"
"""

pytestmark = pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed")


@pytest.fixture
def checkout(tmp_path):
    for folder in ("combat", "warriors", "campaigns", "templates", Path(CATALOGUE).parent):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "combat" / "words.py").write_text(SOURCE)
    (tmp_path / CATALOGUE).write_text(SPANISH)
    return tmp_path


def messages(action, checkout):
    return subprocess.run(
        [sys.executable, SCRIPT, action, "--root", checkout], capture_output=True, text=True
    )


def test_a_complete_catalogue_passes_untouched(checkout):
    assert messages("check", checkout).returncode == 0
    assert (checkout / CATALOGUE).read_text() == SPANISH


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"Parada"', '""', "missing: 'Parry'"),
        ('"%(n)d heridas"', '""', "missing: 'One wound'"),
        ('msgid "Parry"', '#, fuzzy\nmsgid "Parry"', "fuzzy: 'Parry'"),
        ("Cae %(name)s", "Cae %(nombre)s", "placeholders differ: '%(name)s falls'"),
        ("Cae %(name)s", "Cae %(name)s al 5 %", "placeholders differ: '%(name)s falls'"),
        ("%(n)d heridas", "Heridas", "placeholders differ: 'One wound'"),
        ('msgid "Parry"', 'msgid "Block"', "no longer used: 'Block'"),
    ],
)
def test_a_faulty_catalogue_fails(checkout, old, new, fault):
    (checkout / CATALOGUE).write_text(SPANISH.replace(old, new))

    result = messages("check", checkout)

    assert result.returncode == 1
    assert fault in result.stdout


def test_a_new_string_fails_until_it_is_added_and_translated(checkout):
    long = "Dodge" + " and dodge" * 20
    (checkout / "templates" / "new.html").write_text(f'{{% load i18n %}}{{% translate "{long}" %}}')
    assert messages("check", checkout).returncode == 1

    messages("update", checkout)

    written = (checkout / CATALOGUE).read_text()
    assert [entry.msgid for entry in polib.pofile(written)] == ["%(name)s falls", long, "One wound", "Parry"]
    assert "#:" not in written
    (checkout / CATALOGUE).write_text(written.replace(f'"{long}"\nmsgstr ""', f'"{long}"\nmsgstr "Esquiva"'))
    assert messages("check", checkout).returncode == 0


def test_the_strings_of_jinja_templates_are_found(checkout):
    calls = '{{ _("%(who)s hits", who=1) }}{{ pgettext("verb", "Feint") }}{{ ngettext("A cut", "Cuts", n) }}'
    (checkout / "templates" / "new.jinja").write_text(calls)

    messages("update", checkout)

    found = {(one.msgctxt, one.msgid, one.msgid_plural) for one in polib.pofile(str(checkout / CATALOGUE))}
    assert found >= {(None, "%(who)s hits", ""), ("verb", "Feint", ""), (None, "A cut", "Cuts")}
