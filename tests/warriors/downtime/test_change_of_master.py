from django.urls import reverse

from tests.combat.duels import Duel, words
from warriors.rules.skills import SKILLS
from warriors.sheets.selectors.numbers import taught_styles


def test_a_second_master_is_asked_only_by_letting_the_first_go(db):
    duel = Duel(house_rules={"martial_arts": True})
    pupil = duel.warrior("Cato", owner=duel.ana, skill_gains=dict.fromkeys(SKILLS, 90))
    tiger, path = taught_styles(duel.campaign).get(key="tiger"), reverse("downtime", args=[pupil.pk])
    duel.blue.styles.add(tiger)
    first = duel.form(duel.ana, f"ask-{tiger.pk}", path)
    duel.post(duel.ana, path, **first, master=duel.blue.pk)

    duel.post(duel.ana, path, **first)

    assert pupil.studies.get().master == duel.blue
    page = words(duel.get(duel.ana, path))
    assert ("Another master has been asked" in page, page.count("lets your present master go")) == (True, 1)
    duel.post(duel.ana, path, **duel.form(duel.ana, f"ask-{tiger.pk}", path))
    assert pupil.studies.get().master is None
