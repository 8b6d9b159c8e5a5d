"""The index follows every kind of write."""

from django.core.management import call_command
from django.db import connection

from campaigns.models import ScenePost
from campaigns.scenes.services.posts import edit_post, remove_post
from palestra.accounts.services import delete_account
from palestra.reports.hiding import hide_remark
from palestra.search import services, triggers, views, words
from tests.factories import PASSWORD
from tests.palestra.search.searching import address


def count(table):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT count(*) FROM {table}")
        return cursor.fetchone()[0]


def entries():
    services.index_queued()
    return count("search_entry")


def settle():
    """PostgreSQL changes no table while the test's transaction has constraints left to check."""
    connection.check_constraints()


def test_edits_and_renames(tavern):
    post = tavern.say(tavern.ana, "Bread")
    assert tavern.links(tavern.ben, "bread") == address(post)
    edit_post(user=tavern.ana, post=post, text="Cheese")
    tavern.green.name = "Livia"
    tavern.green.save()
    assert tavern.links(tavern.ben, "bread") == tavern.links(tavern.ben, "cassia") == []
    assert tavern.links(tavern.ben, "cheese") + tavern.links(tavern.ben, "livia") == address(
        post, tavern.green
    )


def test_what_is_removed_hidden_or_erased_leaves_the_index(tavern):
    before = entries()
    removed, hidden = tavern.say(tavern.ana, "Bread"), tavern.say(tavern.ben, "Bread")
    tavern.say(tavern.carla, "Bread", private=True)
    assert entries() == before + 3
    remove_post(user=tavern.ana, post=removed)
    hide_remark(remark=hidden)
    delete_account(user=tavern.carla, password=PASSWORD)
    assert entries() == before
    assert tavern.links(tavern.referee, "bread") == []


def test_an_entry_that_is_out_of_date_shows_nothing(tavern, monkeypatch):
    post = tavern.say(tavern.ana, "Bread")
    entries()
    monkeypatch.setattr(services, "catch_up", lambda seconds: True)
    ScenePost.objects.filter(pk=post.pk).update(text="Cheese")
    assert tavern.links(tavern.ben, "bread") == []


def test_a_write_that_changes_no_words_queues_nothing(tavern):
    tavern.start()
    entries()
    assert tavern.decide(tavern.ana, text="").status_code == 302
    assert count("search_queue") == 0


def test_a_backlog_is_indexed_newest_first_and_the_page_says_so(tavern, monkeypatch):
    monkeypatch.setattr(views, "SECONDS_TO_CATCH_UP", 0)
    posts = ScenePost.objects.bulk_create(
        ScenePost(scene=tavern.scene, campaign=tavern.campaign, text=f"Wine {n}") for n in range(700)
    )
    page = tavern.search(tavern.ben, "699")
    assert [link["href"] for link in page.select(".results a")] == address(posts[-1])
    assert "still being indexed" in page.text
    services.index_queued()
    assert "still being indexed" not in tavern.search(tavern.ben, "wine").text
    assert tavern.links(tavern.ben, "wine 0") == address(posts[0])


def test_migrating_indexes_what_was_written_without_triggers(tavern):
    gone = tavern.say(tavern.ana, "Bread")
    before = entries()
    settle()
    triggers.remove()
    gone.delete()
    post = tavern.say(tavern.ana, "Cheese")
    settle()
    call_command("migrate", verbosity=0)
    assert (count("search_queue"), count("search_entry")) == (0, before)
    assert tavern.links(tavern.ben, "cheese") == address(post)
    assert triggers.are_in_place()


def test_other_stems_call_for_indexing_again(db, monkeypatch):
    assert triggers.are_in_place()
    monkeypatch.setattr(words, "VERSION", "next")
    assert not triggers.are_in_place()
