"""The faces of those who have no portrait."""

from xml.etree import ElementTree

import pytest

from campaigns.faces.addresses import drawn_face
from campaigns.faces.drawing import BRONZE, KINDS, LEAF, face_svg


@pytest.mark.django_db
@pytest.mark.parametrize("kind", KINDS)
def test_a_face_is_a_picture_that_anyone_may_keep(client, kind):
    response = client.get(drawn_face(kind, 7))
    assert ElementTree.fromstring(response.content).tag.endswith("svg")
    assert "public" in response["Cache-Control"]


@pytest.mark.parametrize("kind", ["male", "female", "person"])
def test_the_twelve_fighters_of_a_melee_can_be_told_apart(kind):
    assert len({face_svg(kind, number) for number in range(1, 13)}) == 12


@pytest.mark.django_db
def test_an_unknown_kind_of_face_is_not_found(client):
    assert client.get(drawn_face("dragon", 1)).status_code == 404


def test_a_character_goes_bareheaded_where_a_warrior_may_not():
    def worn(kind):
        return {colour for colour in (BRONZE, LEAF) for n in range(60) if colour in face_svg(kind, n)}

    assert (worn("character"), worn("person")) == (set(), {BRONZE, LEAF})
