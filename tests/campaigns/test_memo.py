from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django import forms
from django.template import engines
from django.utils import timezone, translation

from campaigns import memo
from campaigns.models import Member, Role
from tests.factories import CampaignFactory, UserFactory


def template(source):
    return engines.all()[0].from_string(source).render


def test_the_body_sees_only_what_it_is_given_and_escapes_it():
    draw = template("{% memo a b=c.d %}{{ a }}{{ b }}{{ secret }}{% endmemo %}")

    assert draw({"a": "<", "c": {"d": 1}, "secret": "x"}) == "&lt;1"
    assert draw({"a": "<", "c": {"d": 2}}) == "&lt;2"


def test_each_language_and_time_zone_has_its_own():
    draw = template('{% load i18n %}{% memo at %}{% translate "Rules" %} {{ at|date:"H" }}{% endmemo %}')
    noon = {"at": datetime(2030, 1, 1, 12, tzinfo=UTC)}

    assert draw(noon) == "Rules 12"
    with translation.override("es"):
        assert draw(noon) == "Reglas 12"
    with timezone.override("Europe/Madrid"):
        assert draw(noon) == "Rules 13"


def test_each_reader_gets_his_own_csrf_token():
    draw = template("{% memo %}{% csrf_token %}{% endmemo %}")

    assert 'value="first"' in draw({"csrf_token": "first"})
    assert 'value="second"' in draw({"csrf_token": "second"})


@pytest.mark.django_db
@pytest.mark.parametrize("joined", [["user"], ["campaign"]], ids=["loaded", "fetched while drawing"])
def test_a_change_to_a_related_row_shows(joined):
    draw = template("{% memo member %}{{ member.user.username }}{% endmemo %}")
    user = UserFactory(username="before")
    CampaignFactory().members.create(user=user, role=Role.PLAYER)
    rows = Member.objects.select_related(*joined)

    assert draw({"member": rows.get(user=user)}) == "before"
    user.username = "after"
    user.save()
    assert draw({"member": rows.get(user=user)}) == "after"


def test_a_value_whose_content_is_unknown_is_drawn_each_time():
    draw, it = template("{% memo it %}{{ it.name }}{% endmemo %}"), SimpleNamespace(name="before")

    assert draw({"it": it}) == "before"
    it.name = "after"
    assert draw({"it": it}) == "after"


def test_a_piece_is_drawn_once_until_there_is_no_room(monkeypatch):
    monkeypatch.setattr(memo, "_PIECES", memo.Shelf())
    recall, drawn = memo.recall, []

    def draw():
        drawn.append(1)
        return "x" * (memo.MOST_CHARACTERS // 3)

    assert [len(recall("here", key, draw)) and len(drawn) for key in "aabaca"] == [1, 1, 2, 2, 3, 4]


def test_a_kept_control_follows_its_value_and_its_choices():
    def drawn(choices, **options):
        form = forms.Form(**options)
        form.fields["side"] = forms.ChoiceField(choices=choices)
        return form["side"].as_field_group()

    assert '"b" selected' in drawn({"a": "A", "b": "B"}, initial={"side": "b"})
    assert '"a" selected' in drawn({"a": "A", "b": "B"}, initial={"side": "a"})
    assert ">Z<" in drawn({"a": "A", "b": "Z"}, initial={"side": "a"})
    assert "field-error" in drawn({"a": "A", "b": "Z"}, data={})
