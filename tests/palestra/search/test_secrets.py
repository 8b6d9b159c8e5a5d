from campaigns.models import Member, Participant, Role
from combat.fights.services.posts import post_aside, post_story


def test_a_secret_part_is_found_and_shown_only_to_its_readers(tavern):
    tavern.say(tavern.ana, "I pour wine. [private=carla]It is hemlock.[/private] Drink!")
    assert tavern.finders("hemlock") == tavern.finders("wine hemlock") == ["ana", "carla", "referee"]
    assert tavern.finders("private") == tavern.finders("carla") == []
    assert (
        tavern.search(tavern.carla, "wine").select_one(".passage").text
        == "I pour wine. It is hemlock. Drink!"
    )
    page = tavern.search(tavern.ben, "wine")
    assert page.select_one(".passage").text == "I pour wine. Drink!"
    assert not page.select(".results .badge")


def test_secrets_change_nothing_on_anothers_page(tavern):
    for number in range(10):
        tavern.say(tavern.ana, f"Hemlock {number}")
    before = tavern.search(tavern.ben, "hemlock").select_one("main")
    for number in range(15):
        tavern.say(tavern.ana, f"Wine {number} [private=carla]hemlock[/private]")
    tavern.say(tavern.ana, "Hemlock", private=True)
    tavern.say(tavern.ana, "Hemlock", tavern.open("Hemlock", tavern.red))
    assert tavern.search(tavern.ben, "hemlock").select_one("main") == before
    assert not before.select(".more")


def test_a_latecomer_finds_only_what_followed_and_a_leaver_nothing(tavern):
    cellar = tavern.open("The cellar", tavern.red)
    first = tavern.say(tavern.ana, "A tunnel", cellar)
    Participant.objects.create(scene=cellar, warrior_id=tavern.blue.pk, reads_after=first.pk)
    tavern.say(tavern.ana, "A ladder", cellar)
    assert tavern.finders("tunnel") == ["ana", "referee"]
    assert tavern.finders("ladder") == tavern.finders("cellar") == ["ana", "ben", "referee"]
    tavern.say(tavern.ana, f"Psst [private={tavern.ben}]poison[/private]")
    Member.objects.filter(user=tavern.ben).delete()
    assert tavern.finders("ladder") == tavern.finders("poison") == ["ana", "referee"]


def test_a_fights_secrets(tavern):
    fight = tavern.start().fight
    post_story(user=tavern.ana, fight=fight, text="I wink. [private=carla]A feint[/private]")
    post_story(user=tavern.ana, fight=fight, text="[private=carla]A wager[/private]")
    post_aside(user=tavern.ana, fight=fight, text="A doubt", private_to=tavern.ana)
    assert tavern.finders("wink") == ["ana", "ben", "carla", "referee", "nobody"]
    assert tavern.finders("doubt") == ["ana", "referee"]
    # A referee who fights in it reads no more than a player.
    Member.objects.filter(user=tavern.ben).update(role=Role.REFEREE)
    assert tavern.finders("feint") == tavern.finders("wager") == ["ana", "carla", "referee"]
