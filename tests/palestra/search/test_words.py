import pytest

from palestra.search.passages import LENGTH, passage, plain
from palestra.search.words import asked_words


def marks(text, query):
    return [piece for piece, found in passage(plain(text), asked_words(query)) if found]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("espada", "Espadas"),
        ("sword", "SWORDS"),
        ("inigo", "Íñigo"),
        ("canción", "canciones"),
        ("luz", "luces"),
        ("mes", "meses"),
        ("rey", "reyes"),
        ("atacar", "atacó"),
        ("fight", "fighting"),
        ("strasse", "Straße"),
        ("αρης", "Άρης"),
    ],
)
def test_each_form_of_a_word_finds_the_other(one, other):
    assert marks(f"¡{other}!", one) == [other]
    assert marks(f"¡{one}!", other) == [one]


@pytest.mark.parametrize(
    ("query", "text"), [("casa", "caso"), ("herida", "her"), ("mesa", "mes"), ("ana", "mañana")]
)
def test_a_word_does_not_find_its_neighbours(query, text):
    assert marks(text, query) == []


def test_a_name_is_marked_inside_unspaced_writing():
    assert marks("昨天李慕白来了", "李慕白") == ["李慕白"]
    assert marks("昨天李慕白来了", "李") == ["李"]


def test_markup_is_read_as_the_page_shows_it():
    assert (
        plain("[b]E[/b]spada **rota**, [mapa](https://example.org/x)\n\n2*3 <b>")
        == "Espada rota, mapa 2*3 <b>"
    )


def test_the_passage_is_where_the_words_are_together():
    text = f"A sword. {'Dust and wind. ' * 40}The red sword fell. {'Rain and mud. ' * 40}"
    shown = "".join(piece for piece, _found in passage(text, asked_words("red sword")))
    assert shown[0] == shown[-1] == "…"
    assert "The red sword fell" in shown
    assert len(shown) <= LENGTH + 2
    assert set(shown.strip("…").split()) <= set(text.split())
