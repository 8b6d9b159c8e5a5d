import pytest

from campaigns.notes.services import save_note
from campaigns.scenes.services.posts import post_in_scene
from campaigns.scenes.services.scenes import open_scene
from tests.combat.duels import Duel
from tests.palestra.transfer.files import exported, imported


@pytest.fixture
def duel(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    duel = Duel(name="Río Rojo").start()
    duel.inn = open_scene(user=duel.referee, campaign=duel.campaign, title="The inn")
    post_in_scene(user=duel.ana, scene=duel.inn, text=f"A basilisk. [private={duel.ben}]Psst[/private]")
    save_note(user=duel.referee, campaign=duel.campaign, text="Old pad")
    return duel


@pytest.fixture
def moved(duel):
    return imported(exported(duel.referee, duel.campaign), duel.referee)
