import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from combat.engine import suggestions
from combat.stunts.services import seed_book
from tests.factories import CampaignFactory, member

pytestmark = pytest.mark.django_db

CORE = {
    *("house-rules", "warrior", "checks", "equipment", "order", "actions", "complex-actions", "attack"),
    *("reactions", "wear", "damage", "wounds", "rulings", "experience", "dice", "stunts", "encounters"),
}
MARTIAL = {"skills", "brawling", "grappling", "manoeuvre", "spells", "styles", "learning"}


def book(client, campaign=None, language="en"):
    path = f"/campaigns/{campaign.pk}/rules/" if campaign else "/rules/"
    response = client.get(path, headers={"Accept-Language": language})
    assert response.status_code == 200
    return response.text


def with_rules(**changes):
    campaign = CampaignFactory()
    campaign.house_rules |= changes
    campaign.save()
    return campaign


def words(html):
    return " ".join(unescape(strip_tags(re.sub(r"</(t[hd]|d[td])>", " ", html))).split())


def chapter(html, anchor):
    return words(re.search(rf'<section id="{anchor}">(.*?)</section>', html, re.DOTALL)[1])


def chapters(html):
    return set(re.findall(r'<section id="([^"]+)"', html))


def test_the_default_book_has_every_chapter_and_credits_its_authors(client):
    html = book(client)

    assert chapters(html) == CORE | MARTIAL
    assert "LEONA posted" in words(html)
    assert "Magus" in chapter(html, "skills")


@pytest.mark.parametrize("martial_arts", [False, True])
@pytest.mark.parametrize("language", ["en", "es"])
def test_every_link_within_the_book_leads_somewhere(client, martial_arts, language):
    html = book(client, with_rules(martial_arts=martial_arts), language)

    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(re.findall(r' id="([^"]+)"', html))


@pytest.mark.parametrize("language", ["en", "es"])
def test_no_figure_is_left_blank(client, settings, language):
    engine, jinja = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"OPTIONS": engine["OPTIONS"] | {"string_if_invalid": "UNKNOWN"}}, jinja]

    html = book(client, language=language)

    assert [anchor for anchor in CORE | MARTIAL if "UNKNOWN" in chapter(html, anchor)] == []


def test_a_campaign_without_martial_arts_shows_none_of_them(client):
    html = book(client, CampaignFactory())

    assert chapters(html) == CORE
    assert re.findall(r"martial|grappl|brawl|immobilis|training", words(html).lower()) == []


def test_martial_arts_replace_the_punch_and_follow_the_house_rules(client):
    html = book(client, with_rules(martial_arts=True, training_points=75, pinned_can_escape=False))

    assert chapters(html) == CORE | MARTIAL
    assert "Punch" not in chapter(html, "actions")
    assert "shares out 75 training points" in chapter(html, "skills")
    assert "Grapple 15 + manipulation 1d6 medium" in chapter(html, "skills")
    assert "you may not try while immobilised" in chapter(html, "grappling")
    assert "Bear's hug Hurt" in chapter(html, "styles")


@pytest.mark.parametrize(
    ("anchor", "table"),
    [
        ("warrior", "≤ 12 −1d4 13–24 0 25–32 +1d4 33–40 +1d6 41–56 +2d6 Every 16 more, or part of it +1d6"),
        ("checks", "Critical 1–7 Special 8–14 Good 15–35 Normal 36–70 Failure 71–97 Fumble 98–100"),
        ("checks", "98 or more; 96 or more with a skill under 50"),
        ("equipment", "Plate heavy 8 −30 −25"),
        ("equipment", "Greatsword edged · two hands −10 +10 2d8 +5 3"),
        ("damage", "Right leg 1–2 Left leg 3–4 Abdomen 5–8 Chest 9–11"),
        ("complex-actions", "Aiming for the head −30"),
        ("rulings", "d10 Fumble 1–3 His next reaction is at −20. 4–5 He misses his next action."),
        ("rulings", "d4 Minor advantage 1–2 The blow does 2 more damage. 3 His next attack is at +10."),
    ],
)
def test_the_default_tables(client, anchor, table):
    assert table in chapter(book(client), anchor)


@pytest.mark.parametrize(
    ("changes", "anchor", "said"),
    [
        ({"same_weapon_parry_penalty": 15}, "reactions", "the parry is at −15"),
        ({"same_weapon_parry_penalty": 15}, "house-rules", "15 · not the default"),
        ({"special_range": "double_critical"}, "checks", "Special Up to twice the highest critical"),
        ({"fatigue": "con_minus_siz"}, "warrior", "(FP) are CON − SIZ"),
        ({"lethal": False}, "warrior", "nobody dies"),
        ({"partial_parry": "referee"}, "wear", "the referee rules on"),
        ({"partial_parry": "cosmetic"}, "wear", "costs nothing more"),
        ({"heaviest_armour": "medium"}, "equipment", "Ring mail medium 5 −15 −10 Scale armour not allowed"),
        (
            {"damage_modifiers": {"rows": [[20, "0"], [30, "1d8"]], "step": 5, "further": "1d2"}},
            "warrior",
            "≤ 20 0 21–30 +1d8 Every 5 more, or part of it +1d2",
        ),
    ],
)
def test_a_house_rule_rewrites_its_chapter(client, changes, anchor, said):
    assert said in chapter(book(client, with_rules(**changes)), anchor)
    assert said not in chapter(book(client), anchor)


def test_the_weapons_are_the_campaigns_own_and_their_names_stay_text(client):
    campaign = CampaignFactory()
    campaign.weapons.filter(key="dagger").update(name_en="<b>Fang</b>", damage="2d4", notes="Venomous")

    equipment = chapter(book(client, campaign), "equipment")

    assert "<b>Fang</b> edged · Venomous +20 +10 2d4 +1 1" in equipment
    assert "Dagger" not in equipment


def test_the_tables_follow_the_engine(client, monkeypatch):
    monkeypatch.setitem(suggestions.TABLES, "fumble", (6, ((5, "fall"), (6, "lose_action"))))

    assert "d6 Fumble 1–5 He loses his footing and falls. 6 He misses" in chapter(book(client), "rulings")


def test_our_rules_are_marked_and_the_originals_are_not(client):
    html = book(client)

    assert "A half rounds up. ours" in chapter(html, "warrior")
    assert "ours" not in chapter(html, "reactions").split()


def test_the_book_in_spanish(client):
    html = book(client, language="es")

    assert "FUE Fuerza 3d6" in chapter(html, "warrior")
    assert "Coraza" in chapter(html, "equipment")
    assert [anchor for anchor in CORE | MARTIAL if " the " in chapter(html, anchor)] == []


def test_a_private_campaigns_book_is_for_its_members(client):
    campaign = CampaignFactory(public=False)

    assert client.get(f"/campaigns/{campaign.pk}/rules/").status_code == 404
    client.force_login(member(campaign))
    assert chapters(book(client, campaign)) == CORE


def test_an_impossible_campaign_has_no_book(client):
    assert client.get(f"/campaigns/{10**30}/rules/").status_code == 404


def test_stunts_and_places_are_the_campaigns_own_and_have_anchors(client):
    campaign = CampaignFactory()
    assert "none yet" in chapter(book(client, campaign), "stunts")
    seed_book(campaign=campaign)
    campaign.stunts.filter(key="feint").update(retired=True)
    campaign.stunts.filter(key="lunge").update(modifier=25, name_en="<i>Dive</i>")

    html = book(client, campaign)

    assert "<i>Dive</i>" in chapter(html, "stunts")
    assert "Attack +25, your guard −20 until your next turn" in chapter(html, "stunts")
    assert "Feint" not in chapter(html, "stunts")
    assert "Dodges −20, 1 more FP a round" in chapter(html, "encounters")
    anchors = {"stunt-lunge", "place-mud", "guard", "places", "surprise", "reinforcements"}
    assert anchors <= set(re.findall(r' id="([^"]+)"', html))


def test_the_default_book_has_the_starting_stunts_and_prices_the_charge(client):
    html = book(client)

    assert "Attack −15, foe's reaction −20" in chapter(html, "stunts")
    assert "reacts at −20" in chapter(html, "encounters")
    assert "Charging, for 2 more damage −15" in chapter(html, "complex-actions")
