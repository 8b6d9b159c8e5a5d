from django.urls import reverse

from campaigns.models import Role
from tests.factories import member
from warriors.downtime.selectors import study_requests_for
from warriors.models import Style
from warriors.sheets.selectors.numbers import sheet_of, taught_styles
from warriors.styles.selectors import styles_awaiting_approval

HERON = {"name_en": "Heron", "first": "crane_beak", "first_name": "Spear bill", "second": "bear_hug"}


def test_a_referee_makes_a_style_and_the_rulebook_lists_it(client, monk):
    url = reverse("new_style", args=[monk.campaign_id])
    assert client.post(url, HERON).status_code == 403
    client.force_login(member(monk.campaign, Role.REFEREE))
    assert "two different techniques" in client.post(url, HERON | {"second": "crane_beak"}).text
    client.post(url, HERON)
    assert "already has a style of that name" in client.post(url, HERON).text
    assert "Spear bill" in client.get(reverse("rulebook", args=[monk.campaign_id])).text
    client.post(reverse("withdraw_style", args=[monk.campaign_id, Style.objects.get(key="").pk]))
    assert Style.objects.count() == 9


def test_a_known_style_is_retired_and_stays_with_whoever_knows_it(client, monk):
    client.force_login(member(monk.campaign, Role.REFEREE))
    client.post(reverse("new_style", args=[monk.campaign_id]), HERON)
    heron = Style.objects.get(key="")
    monk.styles.add(heron)
    client.post(reverse("withdraw_style", args=[monk.campaign_id, heron.pk]))
    assert heron not in taught_styles(monk.campaign)
    assert sheet_of(monk).styles[0].renamed == {"crane_beak": "Spear bill"}


def test_a_players_style_is_sent_back_approved_and_then_practised(client, monk, faces):
    referee, propose = member(monk.campaign, Role.REFEREE), reverse("propose_style", args=[monk.pk])
    client.post(propose, HERON)
    heron = Style.objects.get(founder=monk)
    review = reverse("review_style", args=[monk.campaign_id, heron.pk])
    queues = styles_awaiting_approval([monk.campaign]), study_requests_for(referee)
    assert sum(queue.count() for queue in queues) == 1
    assert client.post(review).status_code == 403
    client.force_login(referee)
    assert "Spear bill" in client.get(reverse("styles", args=[monk.campaign_id])).text
    assert "what to change" in client.post(review, {"send_back": "1"}).text
    client.post(review, {"send_back": "1", "note": "Herons do not hug."})
    client.force_login(monk.owner)
    assert "Herons do not hug." in client.get(propose).text
    client.post(propose, HERON | {"second": "crane_wing"})
    client.force_login(referee)
    client.post(review)
    client.force_login(monk.owner)
    faces.append(18)
    client.post(reverse("downtime", args=[monk.pk]), {"do": "season", "style": heron.pk, "week": 1})
    assert sheet_of(monk).styles[0].techniques == ("crane_beak", "crane_wing")
    assert "Learnt the Heron style" in client.get(monk.get_absolute_url()).text


def test_the_editor_asks_in_the_readers_language_first(client, monk):
    client.force_login(monk.owner)
    for language, other in (("es", "en"), ("en", "es")):
        client.post(reverse("set_language"), {"language": language})
        page = client.get(reverse("propose_style", args=[monk.pk])).text
        assert page.index(f'name="name_{language}"') < page.index(f'name="name_{other}"')


def test_a_name_is_taken_whatever_its_accents_case_or_spacing(client, monk):
    client.force_login(member(monk.campaign, Role.REFEREE))
    for name in ("Aguila", "ÁGUILA", "A\u0301guila", "dragon "):
        reply = client.post(reverse("new_style", args=[monk.campaign_id]), HERON | {"name_es": name})
        assert "already has a style of that name" in reply.text
