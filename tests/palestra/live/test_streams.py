import json
from contextlib import ExitStack

import pytest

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
