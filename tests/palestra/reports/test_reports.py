from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.urls import reverse

from campaigns.lore.services import create_page, edit_page, let_players_edit, set_secret
from campaigns.models import Role
from campaigns.notices.models import Kind
from campaigns.pictures.models import Picture
from campaigns.pictures.services import set_banner, upload_picture
from campaigns.scenes.services.posts import edit_post
from campaigns.talk.services import post_remark
from combat.fights.services.posts import post_aside
from palestra.accounts.services import delete_account
from palestra.home.selectors import waiting_count
from palestra.leaving.services import change_role
from palestra.operator.bans import ban
from palestra.reports.models import Report
from palestra.reports.selectors import reports_for_operator, reports_for_referee
from palestra.reports.services import decide_report, send_report
from tests.campaigns.scenes.tavern import Tavern
from tests.every_address.world import picture
from tests.factories import PASSWORD, UserFactory, member
from tests.notices import told
from warriors.portraits.services import set_portrait

DESK, QUEUE = "/desk/", "/operator/reports/"


@pytest.fixture
def tavern(db):
    tavern = Tavern(name="The Pit")
    tavern.operator = UserFactory(username="olga", is_staff=True)
    return tavern


def report(tavern, user, key, kind="post", **fields):
    return tavern.send(user, reverse("report", args=[kind, key]), **{"reason": "Rude"} | fields)


def cards(tavern, user, path):
    return [" ".join(card.text.split()) for card in tavern.read(user, path).select(".reported")]


def press(tavern, user, path, button):
    form = tavern.read(user, path).select_one(f".reported form:has([name={button}])")
    assert tavern.send(user, form["action"], **{button: "1"}).status_code == 302


def test_a_referee_hides_what_a_player_reported_and_both_sides_are_told(tavern):
    post = tavern.say(tavern.ana, "You scoundrel")
    link = f'a[href="{reverse("report", args=["post", post.pk])}"]'
    assert tavern.read(tavern.ben).select(link)
    assert not tavern.read(tavern.ana).select(link)
    before = waiting_count(tavern.referee)

    report(tavern, tavern.ben, post.pk)
    report(tavern, tavern.carla, post.pk)
    assert waiting_count(tavern.referee) == before + 2
    assert "You scoundrel" in cards(tavern, tavern.referee, DESK)[0]
    assert cards(tavern, tavern.operator, QUEUE) == []
    press(tavern, tavern.referee, DESK, "hide")

    assert "scoundrel" not in tavern.read(tavern.ben).text
    assert set(Report.objects.values_list("closed", "text", "reason")) == {(True, "", "")}
    assert told(tavern.referee, Kind.REPORT) == []
    assert told(tavern.ben, Kind.REPORT_UPHELD) == ["What you reported in The Pit is hidden"]
    assert told(tavern.ana, Kind.HIDDEN) == [
        "Something of yours was hidden: A post in a scene or in talk | A referee hid it."
    ]


def test_a_report_shows_only_what_its_reporter_could_read_when_he_sent_it(tavern):
    text = f"Open. [private={tavern.ben}]For Ben.[/private] [private=carla]For Carla.[/private]"
    post = tavern.say(tavern.ana, text)
    report(tavern, tavern.ben, post.pk, to_operator="on")
    edit_post(user=tavern.ana, post=post, text="Sweet words. [private]A later secret.[/private]")

    (card,) = cards(tavern, tavern.operator, QUEUE)
    assert "Open." in card
    assert "For Ben." in card
    assert not any(words in card for words in ("Carla", "carla", "later secret"))
    assert cards(tavern, tavern.referee, DESK) == []


def test_nobody_reports_what_he_cannot_read(tavern):
    post = tavern.say(tavern.ana, "Psst", tavern.open("Aside", tavern.red))
    whisper = tavern.say(tavern.ana, "[private]Psst[/private]")
    for user in (None, tavern.ben, tavern.operator):
        for key in (post.pk, whisper.pk, "x", "9" * 30):
            assert report(tavern, user, key).status_code == 404
    assert not Report.objects.exists()


def test_the_operator_gets_what_is_a_referees_and_what_has_no_referee(tavern):
    report(tavern, tavern.ben, tavern.say(tavern.referee, "I am the law").pk)
    report(tavern, tavern.ben, post_remark(user=tavern.ana, campaign=tavern.campaign, text="Boo").pk)
    assert [one.text for one in reports_for_operator()] == ["I am the law"]
    assert [one.text for one in reports_for_referee(tavern.referee)] == ["Boo"]
    assert told(tavern.operator) == ["A report waits for the operator: The Pit"]
    for as_operator, error in ((False, ValidationError), (True, PermissionDenied)):
        with pytest.raises(error):
            decide_report(
                user=tavern.referee, report=reports_for_operator()[0], hide=False, as_operator=as_operator
            )

    ban(person=tavern.referee)
    assert reports_for_operator().count() == 2
    press(tavern, tavern.operator, QUEUE, "hide")
    assert "I am the law" not in tavern.read(tavern.ben).text


def test_a_referee_cannot_bury_a_report_that_went_to_the_operator(tavern):
    post = tavern.say(tavern.ana, "You scoundrel")
    report(tavern, tavern.ben, post.pk)
    press(tavern, tavern.referee, DESK, "pass")
    report(tavern, tavern.referee, post.pk, hide="1")

    assert "scoundrel" not in tavern.read(tavern.ben).text
    (card,) = cards(tavern, tavern.operator, QUEUE)
    assert "Already gone" in card
    assert "You scoundrel" in card


def test_only_a_referee_hides_at_once_and_not_another_referees_words(tavern):
    other = member(tavern.campaign, Role.REFEREE)
    assert report(tavern, tavern.ben, tavern.say(tavern.ana, "Hi").pk, hide="1").status_code == 403
    assert report(tavern, tavern.referee, tavern.say(other, "Ho").pk, hide="1").status_code == 403
    assert tavern.prose(tavern.ben) == ["Hi", "Ho"]


def test_a_post_in_a_fight(tavern):
    tavern.start()
    post_aside(user=tavern.ana, fight=tavern.fight, text="You scoundrel")
    post = tavern.fight.posts.get(text="You scoundrel")
    assert tavern.read(None, tavern.url).select(f'a[href="/report/fight-post/{post.pk}/"]')
    report(tavern, None, post.pk, "fight-post")
    assert "Reported by a visitor" in cards(tavern, tavern.referee, DESK)[0]
    press(tavern, tavern.referee, DESK, "hide")
    assert "scoundrel" not in tavern.read(tavern.ben, tavern.url).text


def test_the_operator_sees_a_private_picture_only_while_it_is_reported(tavern):
    shown, unposted = (
        upload_picture(user=user, campaign=tavern.campaign, upload=picture(), alt="A jug")
        for user in (tavern.ana, tavern.carla)
    )
    post = tavern.say(tavern.ana, f"[private={tavern.ben}]{shown.markup} {unposted.markup}[/private]")
    report(tavern, tavern.ben, post.pk, to_operator="on")
    (image,) = tavern.read(tavern.operator, QUEUE).select(".reported img")
    browser = tavern.browser(tavern.operator)
    assert browser.get(image["src"]).content == shown.file.read()
    assert browser.get(shown.get_absolute_url()).status_code == 404
    press(tavern, tavern.operator, QUEUE, "dismiss")
    assert browser.get(image["src"]).status_code == 404

    report(tavern, tavern.ben, shown.key, "picture")
    press(tavern, tavern.referee, DESK, "hide")
    assert list(Picture.objects.all()) == [unposted]


def test_a_portrait_is_hidden_only_if_it_is_the_one_reported(tavern):
    set_portrait(user=tavern.ana, warrior=tavern.red, upload=picture())
    assert tavern.read(tavern.ben, tavern.red.get_absolute_url()).select('a[href^="/report/portrait/"]')
    report(tavern, tavern.ben, tavern.red.pk, "portrait")
    set_portrait(user=tavern.ana, warrior=tavern.red, upload=picture())
    decide_report(user=tavern.referee, report=Report.objects.get(), hide=True)
    tavern.red.refresh_from_db()
    assert tavern.red.portrait

    report(tavern, tavern.ben, tavern.red.pk, "portrait")
    press(tavern, tavern.referee, DESK, "hide")
    tavern.red.refresh_from_db()
    assert not tavern.red.portrait


@pytest.mark.parametrize("who", ["ben", None])
def test_reports_are_limited_and_a_refusal_keeps_the_reason(tavern, time_machine, who):
    user = who and tavern.ben
    posts = [tavern.say(tavern.ana, f"Post {number}") for number in range(11)]
    assert [report(tavern, user, post.pk).status_code for post in posts] == [302] * 10 + [422]
    refused = report(tavern, user, posts[-1].pk, reason="My careful words")
    assert "Too many reports" in refused.text
    assert "My careful words" in refused.text
    time_machine.move_to(Report.objects.latest("pk").created + timedelta(hours=2))
    assert "already been reported" in report(tavern, user, posts[0].pk).text
    assert report(tavern, user, posts[-1].pk).status_code == 302


def test_a_deleted_account_leaves_no_report_and_no_name_in_one(tavern):
    his = tavern.say(tavern.carla, f"[private={tavern.ben}]Psst[/private]")
    other = tavern.say(tavern.ana, f"@carla [private=carla, {tavern.ben}]Hm[/private]")
    for post in (his, other):
        send_report(user=tavern.ben, kind="post", key=str(post.pk), reason="See @carla")
    delete_account(user=tavern.carla, password=PASSWORD)
    left = Report.objects.get()
    assert "carla" not in left.text + left.reason
    assert len(told(tavern.referee, Kind.REPORT)) == 1


def test_without_scripts_a_picture_in_lore_or_a_header_has_a_link(tavern):
    user, campaign = tavern.referee, tavern.campaign
    jug = upload_picture(user=user, campaign=campaign, upload=picture(), alt="A jug")
    set_banner(user=user, campaign=campaign, picture=jug)
    lore = create_page(user=user, campaign=campaign, title="Jugs", text=jug.markup)
    for place in (campaign, lore):
        assert tavern.read(tavern.ben, place.get_absolute_url()).select(f'noscript a[href$="/{jug.key}/"]')


def test_a_fighter_who_becomes_a_referee_is_not_shown_a_reported_secret_of_his_fight(tavern):
    tavern.start()
    jug = upload_picture(user=tavern.ana, campaign=tavern.campaign, upload=picture(), alt="A jug")
    post_aside(user=tavern.ana, fight=tavern.fight, text=f"Hi. [private=carla]A feint {jug.markup}[/private]")
    report(tavern, tavern.carla, tavern.fight.posts.get(text="Hi.").pk, "fight-post", reason="A feint!")
    change_role(user=tavern.referee, campaign=tavern.campaign, person=tavern.ben, role=Role.REFEREE)

    image = tavern.read(tavern.referee, DESK).select_one(".reported img")["src"]
    assert "feint" in cards(tavern, tavern.referee, DESK)[0]
    assert "feint" not in cards(tavern, tavern.ben, DESK)[0]
    assert tavern.browser(tavern.ben).get(image).status_code == 404
    press(tavern, tavern.ben, DESK, "pass")
    assert "feint" in cards(tavern, tavern.operator, QUEUE)[0]


def test_a_version_of_a_lore_page_loses_its_words_and_the_others_stay(tavern):
    let_players_edit(user=tavern.referee, campaign=tavern.campaign, allowed=True)
    page = create_page(user=tavern.referee, campaign=tavern.campaign, title="Jugs", text="Clay")
    base = page.revisions.get().pk
    edit_page(user=tavern.ana, page=page, base=base, title="Jugs", text="Ben is a jug", summary="Ha ha")
    version = page.revisions.latest("pk")
    link = f'a[href="/report/lore-version/{version.pk}/"]'
    assert tavern.read(tavern.ben, version.get_absolute_url()).select(link)
    report(tavern, tavern.ben, version.pk, "lore-version")
    assert "Jugs Ha ha Ben is a jug" in cards(tavern, tavern.referee, DESK)[0]
    press(tavern, tavern.referee, DESK, "hide")

    assert list(page.revisions.order_by("pk").values_list("text", "summary")) == [("Clay", ""), ("", "")]
    assert not tavern.read(tavern.ben, version.get_absolute_url()).select(link)
    assert report(tavern, tavern.ben, version.pk, "lore-version").status_code == 404
    assert len(told(tavern.ana, Kind.HIDDEN)) == 1


def test_the_operator_deletes_a_referees_lore_page_and_never_sees_its_drafts(tavern):
    by_referee = {"user": tavern.referee, "campaign": tavern.campaign}
    page = create_page(title="Rogues", text="A draft", secret=True, **by_referee)
    draft = page.revisions.get()
    assert report(tavern, tavern.ben, page.pk, "lore").status_code == 404
    edit_page(user=tavern.referee, page=page, base=draft.pk, title="Rogues", text="Ben is one")
    set_secret(user=tavern.referee, page=page, secret=False)
    assert report(tavern, tavern.ben, draft.pk, "lore-version").status_code == 404

    assert tavern.read(tavern.ben, page.get_absolute_url()).select(f'a[href="/report/lore/{page.pk}/"]')
    report(tavern, tavern.ben, page.pk, "lore")
    (card,) = cards(tavern, tavern.operator, QUEUE)
    assert ("Rogues Ben is one" in card, "deletes the page" in card, "draft" in card) == (True, True, False)
    press(tavern, tavern.operator, QUEUE, "hide")
    assert not tavern.campaign.lore_pages.exists()
    assert tavern.read(tavern.referee, tavern.referee.notices.get(kind=Kind.HIDDEN).path)
