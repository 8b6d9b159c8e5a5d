from django.urls import reverse

from campaigns.models import Campaign, default_house_rules
from warriors.downtime.services.training import spend_points
from warriors.fighting.services import FightOutcome, record_fight
from warriors.models import Style, Warrior
from warriors.rules.experience import skill_trial
from warriors.sheets.selectors.numbers import sheet_of


def test_points_are_capped_and_final(client, monk):
    url = reverse("training_points", args=[monk.pk])
    assert "past 90" in client.post(url, {"brawl_attack": 56}).text
    assert "take off 5" in client.post(url, {"brawl_attack": 55, "grapple": 70}).text
    assert client.post(url, {"brawl_attack": 55}).status_code == 302
    assert "already shared out" in client.post(url, {"brawl_attack": 55}).text
    assert "cannot be taken back" in client.post(url, {"grapple": 5}).text
    assert "base 30 + manipulation 5 + training points 55" in client.get(monk.get_absolute_url()).text


def test_a_draft_moves_its_points_with_live_totals(client, monk):
    Warrior.objects.update(status="draft")
    for points in ({"grapple": 70}, {"manoeuvre": 10}):
        client.post(reverse("outfit", args=[monk.pk]), {"name": "Shen", **points})
    skills = sheet_of(Warrior.objects.get()).skills
    assert list(skills.values()) == [35, 31, 20, 90, 36, 6]
    assert "<b>90</b>" in client.get(reverse("try_points", args=[monk.pk]), {"grapple": 30}).text


def test_a_typed_in_warrior_brings_skills_and_styles_in_place_of_points(client, monk):
    url = reverse("type_in_warrior", args=[monk.campaign_id])
    typed = monk.characteristics | {"name": "Li", "attack": 50, "defence": 50, "bonus_included": "no"}
    typed["styles"] = Style.objects.get(key="bear").pk
    assert "needs Martial Arts 90" in client.post(url, typed).text
    client.post(url, typed | {"martial_arts": 143, "grapple": 10})
    warrior = Warrior.objects.get(name="Li")
    sheet = sheet_of(warrior)
    assert (sheet.skills["martial_arts"], sheet.skills["grapple"], sheet.styles[0].key) == (143, 10, "bear")
    assert "Training points left" not in client.get(warrior.get_absolute_url()).text


def test_switching_the_module_off_hides_everything_and_loses_nothing(client, monk):
    monk.styles.add(Style.objects.get(key="bear"))
    spend_points(user=monk.owner, warrior=monk, points={"grapple": 10})
    aftermath = FightOutcome("win", "Bruno", experience=((skill_trial("grapple", 30), 80, 4),))
    record_fight(warrior=monk, aftermath=aftermath, fight_id=1)
    Campaign.objects.update(house_rules=default_house_rules())
    page = client.get(monk.get_absolute_url()).text
    assert not [word for word in ("Grapple", "Bear", ">Styles<", "Downtime", "training") if word in page]
    urls = [reverse(name, args=[monk.pk]) for name in ("downtime", "training_points", "propose_style")]
    urls.append(reverse("styles", args=[monk.campaign_id]))
    assert {client.get(url).status_code for url in urls} == {404}
    Campaign.objects.update(house_rules=default_house_rules() | {"martial_arts": True})
    sheet = sheet_of(Warrior.objects.get())
    assert (sheet.skills["grapple"], len(sheet.styles)) == (34, 1)
