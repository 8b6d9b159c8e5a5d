"""What a user would type into a form that cannot be sent as it is drawn."""

from functools import cache
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve

from tests.every_address.world import WEBHOOK_HOST, picture
from tests.factories import PASSWORD
from tests.palestra.transfer.files import SAMPLE
from warriors.rules.body import CHARACTERISTICS
from warriors.rules.techniques import TECHNIQUES

NEW_PASSWORD = dict.fromkeys(("password1", "password2"), "a-laurel-and-a-palm")
NAMED = {"name_en": "Novelty"}
STYLE = NAMED | dict(zip(("first", "second"), TECHNIQUES, strict=False))
ROSTER = f"Name,{','.join(CHARACTERISTICS)},Attack,Defence\nNew,9,9,9,9,9,9,9,50,50"
# A crawl meets the same links on every page.
match_of = cache(resolve)


def _typed(world):
    """By the name of the address, for whichever of these fields its form has."""
    sides = {f"side-{world.red.pk}": "red", f"side-{world.beast.pk}": "blue"}
    return {
        "account_login": {"login": world.owner.username, "password": PASSWORD},
        "account_signup": {"username": "newcomer", "email": "newcomer@example.org", **NEW_PASSWORD},
        "account_reauthenticate": {"password": PASSWORD},
        "account_email": {"email": "another@example.org"},
        "account_change_password": {"oldpassword": PASSWORD, **NEW_PASSWORD},
        "account_reset_password": {"email": world.owner.email},
        "delete_account": {"password": PASSWORD},
        "webhooks": {"url": f"https://{WEBHOOK_HOST}/api/webhooks/2/b"},
        "import_campaign": {"file": SimpleUploadedFile(SAMPLE.name, SAMPLE.read_bytes())},
        "change_portrait": {"picture": picture()},
        **{
            f"{name}_picture": {"picture": picture(), "alt": "A map"}
            for name in ("new", "campaign", "scene", "place")
        },
        "new_lore_page": {"title": "The coast"},
        "type_in_warrior": {"bonus_included": "no"},
        "hand_over": {"owner": world.player.pk},
        "challenge": {"rival": world.rival.pk},
        "withdraw_from_tournament": {"warrior": world.contender.pk},
        "new_melee": {"shape": "alone-3"},
        "outfit": {"name": "Named"},
        "review_warrior": {"note": "Look again"},
        "review_style": {"note": "Look again"},
        "scene_injury": {"warrior": world.red.pk},
        "amend_warrior": {"name": "Renamed"},
        "import_weapons": {"table": "Name,Damage\nSling,1d6"},
        "import_warriors": {"table": ROSTER},
        "new_weapon": NAMED | {"damage": "1d6"},
        "edit_weapon": NAMED,
        "new_stunt": NAMED | {"modifier": 5},
        "edit_stunt": NAMED,
        "new_place": NAMED,
        "edit_place": NAMED,
        "character": {"sex": "female"},
        "award_prize": NAMED,
        "season_prizes": NAMED,
        "tournament_prizes": NAMED,
        "new_armour": NAMED,
        "edit_armour": NAMED,
        "new_style": STYLE,
        "edit_style": STYLE,
        "propose_style": STYLE,
        "training_points": {"grapple": 1},
        "arrange_fight": sides,
        "scene_fight": sides,
        "talk": {"text": "Well met"},
        "scene": {"text": "Well met"},
        "reinforce": {f"side-{world.beast.pk}": "blue"},
        "intervene": {"effect0-effect": "knock_down", "effect0-on": 1},
        "fight_phrase": {"phrase": "Alea iacta"},
    }


def _chosen(world):
    """Boxes and buttons that a form is drawn with unticked, and so does not send."""
    return {
        "ask_check": {"warriors": world.red.pk},
        "scene_rest": {"warriors": world.red.pk},
        "scene_waits": {"users": world.player.pk},
        "scene_cure": {"injury": world.scar.pk},
    }


def name_of(path):
    match = match_of(urlsplit(path).path)
    # Two of allauth's addresses are served by views of ours, which stand before its own.
    return match.url_name or f"account_{match.route.split('/')[1]}"


def filled(world, press):
    data = press.data
    chosen = _chosen(world).get(name_of(press.action), {})
    return (
        data
        | chosen
        | {key: value for key, value in _typed(world).get(name_of(press.action), {}).items() if key in data}
    )
