import pytest

from tests.campaigns.scenes.tavern import Tavern


class Table(Tavern):
    """Its dice show the `faces` that a test lists, and any other roll is an error."""

    def __init__(self):
        super().__init__()
        self.faces = []

    def cards(self, user, path=None):
        return [" ".join(one.text.split()) for one in self.read(user, path).select(".roll-card")]


@pytest.fixture
def table(db, monkeypatch):
    table = Table()
    monkeypatch.setattr("warriors.sheets.services.changes.roll_die", lambda _sides: table.faces.pop(0))
    return table
