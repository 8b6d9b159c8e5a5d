"""A name in any script, or with no letter at all, goes wherever names go."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from tests.combat.duels import Duel, words
from tests.jobs import when_ready


def links(reply, name):
    return {link["href"] for link in BeautifulSoup(reply.text, "html.parser")("a") if name in link.text}


@pytest.mark.django_db
@pytest.mark.parametrize(("name", "typed"), [("Íñigo", "inigo"), ("李慕白", "李慕白"), ("¡¡!!", "¡¡!!")])
def test_a_name_is_listed_linked_found_and_exported(name, typed):
    duel = Duel(name=name)
    duel.red = duel.warrior(name, 13, owner=duel.ana)
    home, sheet = duel.start().campaign.get_absolute_url(), duel.red.get_absolute_url()

    assert {home, duel.url} <= links(duel.get(duel.ana, "/"), name)
    for path, address in (("warriors/", sheet), ("fights/", duel.url)):
        for query, found in (("", True), (typed, True), ("nobody", False)):
            assert (address in links(duel.get(None, home + path, data={"q": query}), name)) == found
        assert name in words(duel.get(None, address))

    export = duel.get(None, "export.json").json()
    assert export["fight"]["campaign"] == export["fighters"][0]["name"] == name
    for path in ("forum/?download", "forum/?as=markdown&download", f"{sheet}forum/?download"):
        assert name in duel.get(None, path).text
    assert name in duel.get(duel.referee, f"{home}warriors/export/").text
    with ZipFile(BytesIO(when_ready(lambda: duel.get(duel.ana, f"{home}export.zip")).getvalue())) as archive:
        for file in ("index.html", f"warrior-{duel.red.pk}.html", f"data/warrior-{duel.red.pk}.json"):
            assert name in archive.read(file).decode()
