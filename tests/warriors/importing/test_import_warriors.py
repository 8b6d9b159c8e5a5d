import pytest
from django.urls import reverse

from campaigns.models import Member, Role
from combat.challenges.services.duels import challenge
from combat.challenges.services.places import Candidate
from combat.engine.state import Terms
from tests.factories import CampaignFactory, WarriorFactory, martial_campaign, member
from tests.notices import told
from warriors.sheets.selectors.numbers import sheet_of
from warriors.sheets.selectors.rosters import all_warriors
from warriors.tables.fighters import WARRIORS

HEAD = "Nombre;FUE;CON;TAM;DES;INT;PER;APA;Ataque;Defensa"
NUMBERS = "14;15;12;13;10;11;9;62;55"


def table(headings, *rows):
    return "\n".join([f"{HEAD};{headings}", *(f"{name};{NUMBERS};{rest}" for name, rest in rows)])


def test_warriors_bring_their_record_injuries_and_death(client, send, campaign):
    ana = member(campaign, username="Ana")
    rows = ("Íñigo", "ana;gladio;7;;pierna izquierda rota, -2 DES, 6 semanas"), ("李慕白", "Li;;1;Muerto;")
    assert send("warriors", table("Jugador;Arma;Victorias;Estado;Lesiones", *rows)).status_code == 302
    inigo, li = campaign.warriors.order_by("pk")
    sheet = sheet_of(inigo)
    assert (sheet.characteristics["dex"], sheet.attack, sheet.defence) == (11, 60, 53)
    assert (inigo.owner, inigo.wins, inigo.status, inigo.main.key, inigo.search_name) == (
        ana,
        7,
        "active",
        "gladius",
        "inigo",
    )
    assert (li.status, li.unclaimed) == ("dead", True)
    assert "Moved in" in client.get(inigo.get_absolute_url()).text


def test_an_included_bonus_is_taken_off(send, campaign):
    send("warriors", table("Arma", ("Ana", "Gladius")), bonus_included="on")
    sheet = sheet_of(campaign.warriors.get())
    assert (sheet.attack, sheet.defence) == (37, 50)


@pytest.mark.parametrize(
    ("headings", "name", "rest", "column"),
    [
        ("Arma", "Bruno", "Bazooka", 11),
        ("Arma;Escudo", "Bruno", "Mandoble;Rodela", 12),
        ("Arma;Lesiones", "Bruno", "Daga;right arm, severed", 11),
        ("Arma", "Bruno", "Cesto", 11),
        ("Estado;Muerto", "Bruno", "activo;sí", 12),
        ("Jugador", "Bruno", "full", 11),
        ("Arma", "veteran", "", 1),
        ("Arma", "ANA", "", 1),
        ("Arma", "Total", "", 1),
    ],
)
def test_a_row_that_does_not_fit_stops_them_all(send, campaign, headings, name, rest, column):
    campaign.weapons.filter(key="cestus").update(retired=True)
    WarriorFactory.create_batch(3, campaign=campaign, name="Veteran", owner=member(campaign, username="full"))
    (problem,) = send("warriors", table(headings, ("Ana", ""), (name, rest))).context["problems"]
    assert problem.startswith(f"Row 3, column {column} ")
    assert campaign.warriors.count() == 3


def test_a_second_import_corrects_a_warrior_until_something_happens_to_him(send, campaign):
    for wins in ("3", "4", "4"):
        send("warriors", table("Victorias", ("Ana", wins)))
    ana = campaign.warriors.get()
    assert (ana.wins, ana.history.count()) == (4, 2)
    ana.history.create(kind="rested", data={"weeks": 1})
    assert send("warriors", table("Victorias", ("Ana", "5"))).status_code == 422


@pytest.fixture
def challenged(send, campaign):
    """Ana's imported warrior, who has yet to answer a challenge."""
    member(campaign, username="ana")
    send("warriors", table("Jugador;Estado", ("Íñigo", "ana;activo")))
    inigo, rival = campaign.warriors.get(), WarriorFactory(campaign=campaign)
    return inigo, challenge(user=rival.owner, entry=Candidate(rival), rival=inigo, terms=Terms())


@pytest.mark.parametrize(
    ("status", "news"), [("muerto", "Íñigo has died"), ("retirado", "A referee has retired Íñigo")]
)
def test_a_correction_that_ends_a_warrior_is_told_and_calls_off_his_challenge(send, challenged, status, news):
    inigo, fight = challenged
    send("warriors", table("Estado", ("Íñigo", status)))
    fight.refresh_from_db()
    assert (told(inigo.owner, "died", "retired"), fight.status) == ([news], "cancelled")
    send("warriors", table("Estado", ("Íñigo", "activo")))
    assert told(inigo.owner, "died", "retired") == []


def test_a_correction_of_the_player_is_a_transfer(send, campaign, challenged):
    (inigo, fight), heir = challenged, member(campaign, username="ben")
    campaign.warriors.update(allows_ambush=True)
    send("warriors", table("Jugador", ("Íñigo", "ben")))
    assert told(inigo.owner) == ["Íñigo is no longer your warrior"]
    assert told(heir, "given") == ["Íñigo is now your warrior"]
    place = fight.combatants.get(warrior=inigo)
    assert (place.player, place.warrior.allows_ambush) == (heir, False)


@pytest.mark.parametrize("language", ["en", "es"])
def test_an_export_imports_back_here_and_elsewhere(client, send, referee, language):
    here, there = CampaignFactory.create_batch(2, house_rules={"martial_arts": True})
    Member.objects.bulk_create(
        Member(campaign=each, user=referee, role=Role.REFEREE) for each in (here, there)
    )
    referee.language = language
    referee.save()
    for name, status in (("=Íñigo", "active"), ("¡¡!!", "dead"), ("¡¡!!", "retired")):
        warrior = WarriorFactory(
            campaign=here,
            owner=referee,
            name=name,
            status=status,
            kills=2,
            skill_gains={"martial_arts": 90},
            description="- one\n- two",
            armour=here.armours.first(),
        )
        warrior.injuries.create(
            name="Cut; deep", location="head", kind="other", characteristic="per", points=2
        )
        warrior.styles.set(here.styles.all()[:2])
    text = client.get(reverse("export_warriors", args=[here.pk])).content.decode()
    assert send("warriors", text, into=here).context["counts"] == {"new": 0, "changed": 0, "same": 3}
    send("warriors", text, into=there)

    def sheets(campaign):
        return [
            (one.name, one.status, one.owner, one.kills, one.description, sheet_of(one))
            for one in all_warriors(campaign)
        ]

    assert sheets(there) == sheets(here)


@pytest.fixture
def monastery(referee):
    campaign = martial_campaign()
    Member.objects.create(campaign=campaign, user=referee, role=Role.REFEREE)
    return campaign


def test_a_style_needs_martial_arts_90(send, monastery):
    def reply(skill, headings="Artes Marciales;Estilos", style=";Tigre"):
        return send("warriors", table(headings, ("Li", f"{skill}{style}")), into=monastery)

    for skill in ("", 20, 89):
        assert "A style needs Martial Arts 90" in reply(skill).context["problems"][0]
    assert reply(90).status_code == 302
    assert "A style needs" in reply(20, "Artes Marciales", "").context["problems"][0]


def test_a_second_import_shows_the_skills_that_follow_a_characteristic(client, send, monastery):
    text = table("Lucha", ("Li", "70"))
    send("warriors", text, into=monastery)
    before = sheet_of(monastery.warriors.get()).skills
    text = text.replace(";12;13;", ";12;17;")
    preview = client.post(reverse("import_warriors", args=[monastery.pk]), {"table": text})
    send("warriors", text, into=monastery)
    after = sheet_of(monastery.warriors.get()).skills
    moved = [
        (WARRIORS.columns[key].heading("en"), before[key], after[key])
        for key in after
        if after[key] != before[key]
    ]
    assert moved
    assert after["grapple"] == 70
    assert preview.context["entries"][0].facts == [("DEX", 13, 17), *moved]
