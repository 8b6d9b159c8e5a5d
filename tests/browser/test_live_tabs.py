"""A browser with several tabs, on a real server."""

import pytest
from playwright.sync_api import expect

from tests.palestra.live.conftest import palestra, site  # noqa: F401


@pytest.mark.migrated
def test_eight_tabs_share_one_stream_and_a_page_says_when_it_is_lost(site, browser):  # noqa: F811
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
