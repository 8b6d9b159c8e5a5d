import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.migrated


def events(reply):
    """Each event's name and topic, until the stream ends."""
    name = "message"
    for line in reply.iter_lines():
        if line.startswith("event: "):
            name = line.removeprefix("event: ")
        elif line.startswith("data: "):
            yield name, json.loads(line.removeprefix("data: "))["topic"]
            name = "message"


def test_streams_hear_of_changes_from_any_process_and_end_with_their_right(site):
    ana, ben = site.players[1]
    with ExitStack() as held:

        def listen(user, path):
            reply = held.enter_context(held.enter_context(site.client(user)).stream("GET", path))
            assert reply.headers["Content-Type"].startswith("text/event-stream")
            return events(reply)

        # More than there are threads, so that each process has some.
        strangers = [listen(None, "/fights/1/live") for _ in range(12)]
        rival, counts = listen(ben, "/fights/1/live?also=fight:2&also=fight:99"), listen(ben, "/live")
        assert next(rival) == ("lost", "fight:99")

        site.post(ana, "/fights/1/story/", text=f"Come on, @player{ben - 1}")
        assert {next(stream) for stream in (*strangers, rival)} == {("message", "fight:1")}
        assert next(counts) == ("message", f"user:{ben}")

        site.in_another_process(
            "from combat.services.revisions import mark_changed; mark_changed(Fight.objects.get(pk=2));"
            "Campaign.objects.update(public=False)"
        )
        assert next(rival) == ("message", "fight:2")
        assert [list(stream) for stream in strangers] == [[("lost", "fight:1")]] * 12
        assert held.enter_context(site.client()).get("/fights/1/live").status_code == 404

        site.post(ben, "/accounts/logout/")
        assert ("lost", "fight:1") in list(rival)


@pytest.mark.browser
def test_eight_tabs_share_one_stream_and_a_page_says_when_it_is_lost(site, browser):
    context = browser.new_context(base_url=site.url)
    ana, ben = site.players[1]
    context.add_cookies([{"name": "sessionid", "value": site.sessions[ben], "url": site.url}])
    # With no five-second poll, only the stream can bring news.
    context.add_init_script("window.setInterval = () => 0")
    tabs = {fight: context.new_page() for fight in site.players}
    for fight, tab in tabs.items():
        tab.goto(f"/fights/{fight}/")
    for fight in (1, 8):
        site.post(site.players[fight][0], f"/fights/{fight}/story/", text=f"News in {fight}")
        expect(tabs[fight].locator("#thread")).to_contain_text(f"News in {fight}")

    tabs[8].close()
    unread = int(tabs[2].text_content("#unread-count") or 0)
    site.post(ana, "/fights/1/story/", text=f"Still there, @player{ben - 1}?")
    expect(tabs[1].locator("#thread")).to_contain_text("Still there")
    expect(tabs[2].locator("#unread-count")).to_have_text(str(unread + 1))

    site.in_another_process(
        f"Campaign.objects.update(public=False); Member.objects.filter(user={ben}).delete()"
    )
    expect(tabs[2].locator(".toast")).to_contain_text("You can no longer see this page")
    context.close()
