"""The sentence that tells a blow."""

from dataclasses import replace
from string import Formatter

import pytest
from django.utils import translation
from msgspec.structs import replace as changed

from combat.engine import events as ev
from combat.narration import card_html, headline
from combat.narration.phrases import english, spanish
from tests.combat.narration.fights import played, scripted

BOOKS = {"en": english, "es": spanish}


def in_round(events, number):
    return [changed(event, round=number) if isinstance(event, ev.Attacked) else event for event in events]


@pytest.mark.parametrize("language", BOOKS)
@pytest.mark.parametrize("scenario", ["core/shield-full-block", "core/shield-parry-fails"])
def test_the_same_exchange_reads_differently_in_each_of_ten_rounds(language, scenario):
    cast, _, events = scripted(scenario)
    with translation.override(language):
        assert len({headline(cast, in_round(events, number)) for number in range(1, 11)}) == 10


def test_both_languages_have_phrases_for_the_same_occasions():
    for table in ("OPENINGS", "OUTCOMES", "FALLS", "PRONOUNS"):
        assert getattr(english, table).keys() == getattr(spanish, table).keys()


@pytest.mark.parametrize("book", BOOKS.values())
def test_a_phrase_uses_only_words_that_it_is_given(book):
    pronouns = set(book.PRONOUNS["female"])
    given = {
        "who",
        "foe",
        "weapon",
        "guard",
        "place",
        "armour",
        *pronouns,
        *(f"foe_{one}" for one in pronouns),
    }
    phrases = [
        one for table in (book.OPENINGS, book.OUTCOMES, book.FALLS) for row in table.values() for one in row
    ]
    assert {name for phrase in phrases for _, name, _, _ in Formatter().parse(phrase) if name} <= given


@pytest.mark.parametrize(("sex", "own", "other"), [("female", " her ", " his "), ("male", " his ", " her ")])
def test_the_words_agree_with_a_warriors_sex(sex, own, other):
    cast, _, events = scripted("core/shield-full-block")
    cast = replace(cast, sexes=(sex, sex))
    told = " ".join(headline(cast, in_round(events, number)) for number in range(1, 11))
    assert own in told
    assert other not in told
    assert " their " not in told


def test_a_beast_has_forelegs_and_never_punches():
    cast, _, events = scripted("core/shield-parry-fails")
    cast = replace(cast, beasts=(True, True))
    assert cast.place(1, "left_arm") == "left foreleg"
    told = " ".join(headline(cast, in_round(events, number)) for number in range(1, 11))
    assert "hind leg" in told
    assert not any(word in told for word in ("punch", "fist"))


@pytest.mark.parametrize("language", BOOKS)
def test_no_sentence_is_left_with_a_blank(language):
    with translation.override(language):
        for seed in range(8):
            for cast, _, events in played(seed, martial=seed % 2):
                assert not set("{}|") & set(card_html(cast, events))
