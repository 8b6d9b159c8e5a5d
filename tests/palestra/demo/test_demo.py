import json

import pytest
from django.core.management import call_command

from campaigns.accounts.models import User
from combat.models import Fight


@pytest.mark.django_db
def test_the_demo_agrees_with_its_events_and_prints_accounts_and_fights_that_work(client, capsys):
    call_command("demo", "--json")
    demo = json.loads(capsys.readouterr().out)
    call_command("check_fights")
    assert "All agree" in capsys.readouterr().out
    assert demo.keys() == {"users", "tokens", "referee", "fights", "scenes"}
    assert demo["referee"] in demo["users"]
    for name, password in demo["users"].items():
        user = User.objects.get(username=name)
        assert (user.check_password(password), user.email.endswith("@example.org")) == (True, True)
        client.force_login(user)
        assert client.post(demo["scenes"]["open"], {"text": "I come too"}).status_code == 302
    client.logout()
    fights = {fight.get_absolute_url(): fight for fight in Fight.objects.all()}
    finished, unplayed = fights[demo["fights"]["finished"]], fights[demo["fights"]["open"]]
    assert (finished.status, finished.thread_length >= 15) == ("closed", True)
    assert unplayed.question == "turn"
    assert not unplayed.posts.filter(kind="play", voice="player").exists()
    slow = Fight.objects.get(posts__act="clock")
    assert slow.away_until < slow.due
    titled = {fight.title: fight for fight in fights.values()}
    assert titled["Right of way"].round >= 5
    assert titled["Eyes in the dark"].results.count() == 3
    assert (titled["The toll"].status, titled["The toll"].summonses.count()) == ("live", 1)
    assert {client.get(url).status_code for url in fights} == {200}
