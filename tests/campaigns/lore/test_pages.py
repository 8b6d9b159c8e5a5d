"""Writing, linking, revealing and restoring lore pages."""

from io import StringIO

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import AnonymousUser
from django.core.management import call_command

from campaigns.lore import services
from campaigns.lore.differences import Run, differences, merge
from campaigns.lore.selectors import visible_pages
from campaigns.models import Campaign
from palestra.accounts.services import delete_account
from tests.factories import PASSWORD
from tests.notices import told


def write(tavern, title, text="", **more):
    return services.create_page(user=tavern.referee, campaign=tavern.campaign, title=title, text=text, **more)


def latest(page):
    return page.revisions.latest("pk")


def save(tavern, user, page, text, base=None, title=None):
    fields = {"title": title or page.title, "text": text, "base": base or latest(page).pk}
    reply = tavern.send(user, f"{page.get_absolute_url()}edit/", **fields)
    page.refresh_from_db()
    return reply


def prose(tavern, user, page):
    return tavern.read(user, page.get_absolute_url()).select_one(".prose")


def let_players(tavern):
    services.let_players_edit(user=tavern.referee, campaign=tavern.campaign, allowed=True)


def test_headings_tables_and_the_usual_lists(tavern):
    text = (
        "# Port\n- salt\n  - fine\n+ wine\n\n3. three\n\n| Who | Where |\n|---|---|\n| [[Aulus|he]] | <i> |"
    )
    shown = prose(tavern, None, write(tavern, "Trade", text))
    assert (shown.h2.text, shown.select_one("ul ul li").text, shown.ol["start"]) == ("Port", "fine", "3")
    assert [cell.text for cell in shown.select("td")] == ["he", "<i>"]
    assert shown.select_one("td a")["href"] == tavern.red.get_absolute_url()


def test_a_link_ignores_case_and_accents_and_survives_a_new_title(tavern):
    target, page = write(tavern, "Íñigo"), write(tavern, "Index", "[[ inigo ]]")
    save(tavern, tavern.referee, target, "", title="Don Íñigo")
    assert prose(tavern, None, page).a["href"] == target.get_absolute_url()


def test_a_link_to_a_secret_page_is_a_link_to_no_page(tavern):
    let_players(tavern)
    page = write(tavern, "Index", "[[The plot]]")
    before = [str(prose(tavern, user, page)) for user in (None, tavern.ana)]
    plot = write(tavern, "The plot", secret=True)
    assert [str(prose(tavern, user, page)) for user in (None, tavern.ana)] == before
    assert prose(tavern, None, page).a is None
    assert prose(tavern, tavern.referee, page).a["href"] == plot.get_absolute_url()
    offered = prose(tavern, tavern.ana, page).a["href"]
    assert tavern.read(tavern.ana, offered).select_one("#id_title")["value"] == "The plot"
    assert tavern.send(tavern.ana, offered, title="The plot", text="A guess").status_code == 302
    tavern.send(tavern.referee, f"{plot.get_absolute_url()}reveal/", secret="no")
    assert plot not in visible_pages(tavern.ana)


def test_who_sees_which_pages(tavern):
    opened, secret = write(tavern, "Port"), write(tavern, "Plot", secret=True)
    assert set(visible_pages(AnonymousUser())) == {opened}
    Campaign.objects.update(public=False)
    seen = [set(visible_pages(one)) for one in (AnonymousUser(), tavern.spectator, tavern.referee)]
    assert seen == [set(), {opened}, {opened, secret}]


def test_revealing_shows_none_of_the_earlier_history(tavern):
    let_players(tavern)
    page = write(tavern, "MARK title", "MARK did it", secret=True)
    draft, address = latest(page), page.get_absolute_url()
    assert "MARK" not in tavern.read(tavern.ana, f"/campaigns/{tavern.campaign.pk}/lore/").text
    save(tavern, tavern.referee, page, "Nobody knows. [[MARK title|x]]", title="The theft")
    save(tavern, tavern.referee, page, "Nobody knows.")
    services.set_secret(user=tavern.referee, page=page, secret=False)
    assert told(tavern.ana) == ["The referee has revealed a page: The theft"]
    for path in (address, f"{address}history/", f"{address}edit/", latest(page).get_absolute_url()):
        assert "MARK" not in str(tavern.read(tavern.ana, path))
    assert len(tavern.read(tavern.ana, f"{address}history/").select(".rows li")) == 1
    assert tavern.browser(tavern.ana).get(draft.get_absolute_url()).status_code == 404
    assert tavern.send(tavern.ana, f"{draft.get_absolute_url()}restore/").status_code == 404
    assert "MARK" not in save(tavern, tavern.ana, page, "Hm", base=draft.pk).text
    assert prose(tavern, tavern.ana, write(tavern, "Index", "[[MARK title]]")).select(".unwritten")
    services.set_secret(user=tavern.referee, page=page, secret=True)
    assert (told(tavern.ana), tavern.browser(tavern.ana).get(address).status_code) == ([], 404)


def test_players_edit_only_when_allowed_and_spectators_never(tavern):
    page = write(tavern, "Port", "Old")
    assert save(tavern, tavern.ana, page, "New").status_code == 403
    let_players(tavern)
    assert save(tavern, tavern.spectator, page, "New").status_code == 403
    assert (save(tavern, tavern.ana, page, "New").status_code, page.text) == (302, "New")


@pytest.mark.parametrize(
    ("second", "offered"), [("One\nTwo\nTres", "Uno\nTwo\nTres"), ("Eins\nTwo\nThree", "Eins\nTwo\nThree")]
)
def test_the_second_editor_is_stopped_and_keeps_his_words(tavern, second, offered):
    let_players(tavern)
    page = write(tavern, "Port", "One\nTwo\nThree")
    base = latest(page).pk
    save(tavern, tavern.carla, page, "Uno\nTwo\nThree", base)
    reply = save(tavern, tavern.ben, page, second, base)
    shown = BeautifulSoup(reply.text, "html.parser")
    assert (reply.status_code, page.text) == (422, "Uno\nTwo\nThree")
    assert "carla changed this page" in shown.text
    assert (shown.textarea.text.strip(), shown.ins.contents[-1]) == (offered, "Uno")
    save(tavern, tavern.ben, page, offered, shown.select_one("#id_base")["value"])
    assert page.text == offered


def test_restoring_adds_a_version_unless_the_page_has_moved_on(tavern):
    page = write(tavern, "Port", "A calm sea")
    first = latest(page)
    save(tavern, tavern.referee, page, "A rough sea")
    shown = tavern.read(None, latest(page).get_absolute_url())
    assert (shown.select_one("del").contents[-1], shown.ins.contents[-1]) == ("calm", "rough")
    for base in (first.pk, latest(page).pk):
        tavern.send(tavern.referee, f"{first.get_absolute_url()}restore/", base=base)
    texts = page.revisions.order_by("pk").values_list("text", flat=True)
    assert list(texts) == ["A calm sea", "A rough sea", "A calm sea"]


@pytest.mark.parametrize(
    ("title", "text", "message"),
    [
        ("PORT", "Words", "Another page is called"),
        ("a|b", "Words", "A title cannot have"),
        ("New", "Words [private=carla]x[/private]", "hides nothing here"),
        ("New", "Words" * 5000, "the limit is 20000"),
    ],
    ids=["taken", "bar", "secret", "long"],
)
def test_a_refusal_keeps_the_text(tavern, title, text, message):
    write(tavern, "Port")
    reply = tavern.send(tavern.referee, f"/campaigns/{tavern.campaign.pk}/lore/new/", title=title, text=text)
    assert (reply.status_code, message in reply.text, text in reply.text) == (422, True, True)
    assert tavern.campaign.lore_pages.count() == 1


def test_a_preview_saves_nothing(tavern):
    address = f"/campaigns/{tavern.campaign.pk}/lore/new/"
    assert "<h2>Salt</h2>" in tavern.send(tavern.referee, address, text="# Salt", preview="yes").text
    assert not tavern.campaign.lore_pages.exists()


def test_erasure_and_hiding(tavern):
    let_players(tavern)
    page = write(tavern, "Port", "Ask @carla")
    save(tavern, tavern.carla, page, "Rude")
    delete_account(user=tavern.carla, password=PASSWORD)
    call_command("hide", latest(page).get_absolute_url(), stdout=StringIO())
    page.refresh_from_db()
    assert (page.text, [one.text for one in page.revisions.order_by("pk")]) == ("", ["Ask @…", ""])
    call_command("hide", page.get_absolute_url(), stdout=StringIO())
    assert not tavern.campaign.lore_pages.exists()


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        ("a\nb\nc", "z\na\nb", "z\na\nb\nc"),
        ("A\nb", "a\nB", "A\nB"),
        ("A\nb\nc", "A\nb", "A\nb\nc"),
        ("a\nb\nc", "a\nb\nd", None),
        ("a", "a\nB", None),
    ],
)
def test_merging(ours, theirs, merged):
    assert merge("a\nb", ours, theirs) == merged


def test_differences_skip_what_is_far_from_a_change():
    assert differences("1\n2\n3\n4\nold", "1\n2\n3\n4\nnew") == [
        Run("skipped"),
        Run("same", "3\n4\n"),
        Run("removed", "old"),
        Run("added", "new"),
        Run("same", "\n"),
    ]
