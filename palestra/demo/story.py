"""The demo's short story: an inn, a check, a secret, a fight in the yard, and a map."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.lore.services import create_page
from campaigns.models import Scene, ScenePost
from campaigns.pictures.services import upload_picture
from campaigns.scenes.services.posts import post_in_scene
from campaigns.scenes.services.scenes import open_scene, set_closed, set_pinned, wait_for
from combat.challenges.services.staging import Staging
from combat.engine.state import Terms
from combat.models import Fight
from combat.scene_fights.services import start_from_scene
from combat.selectors.sides import BLUE, RED
from combat.selectors.states import state_of
from palestra.demo import fights
from palestra.demo.people import DemoCampaign
from palestra.demo.salt_road_map import draw_map
from warriors.character.services import set_character
from warriors.checks.services.checks import OPENLY, ask_check
from warriors.house import services as house
from warriors.models import Warrior
from warriors.rules.body import CHARACTERISTICS
from warriors.rules.checks import CheckTerms

Voice = ScenePost.Voice


def play(ground: DemoCampaign, first: User, second: User) -> Scene:
    """Return the scene that is left open."""
    kit = ground.kit("gladius", "buckler", "hard_leather")
    first_warrior, second_warrior = (
        ground.veteran(player, name, (13, 13, 15, 12, 14, 13, 11), attack=68, defence=58, kit=kit)
        for player, name in ((first, "Mencía"), (second, "Tello"))
    )
    chapter = _("I. The salt road")
    _the_inn(ground, chapter, first_warrior, second_warrior)
    return _the_road(ground, chapter, first_warrior, second_warrior)


def _say(ground: DemoCampaign, scene: Scene, who: Warrior | str | None, text: str) -> ScenePost:
    """`who` is a warrior, the name of one of the referee's characters, or the narrator."""
    voice: dict[str, Any] = {"voice": Voice.CHARACTER, "name": who} if who else {"voice": Voice.NARRATOR}
    user = ground.referee
    if isinstance(who, Warrior):
        voice, user = {"voice": Voice.WARRIOR, "warrior_id": who.pk}, who.owner or user
    return post_in_scene(user=user, scene=scene, text=text, **voice)


def _the_inn(ground: DemoCampaign, chapter: str, first: Warrior, second: Warrior) -> None:
    referee, campaign = ground.referee, ground.campaign
    values = dict(zip(CHARACTERISTICS, (12, 11, 13, 10, 9, 10, 8), strict=True), attack=50, defence=40)
    kit = ground.kit("gladius", "", "padding")
    thief = house.type_in(user=referee, campaign=campaign, name=_("The man in grey"), values=values, kit=kit)
    set_character(user=referee, warrior=thief, sex="male")
    cast = [first.pk, second.pk, thief.pk]
    scene = open_scene(user=referee, campaign=campaign, title=_("The Broken Oar"), chapter=chapter, cast=cast)
    _say(
        ground,
        scene,
        None,
        _(
            "Rain has emptied the road, and filled the only inn on it. "
            "A man in grey sits with his back to the fire."
        ),
    )
    _say(
        ground,
        scene,
        _("The innkeeper"),
        _("“Two beds, and no questions. The salt caravan never arrived, so there is no stew either.”"),
    )
    _say(
        ground,
        scene,
        first,
        _("*I put a coin on the counter, and leave my finger on it.* “Who was to guide that caravan?”"),
    )
    ask_check(user=referee, scene=scene, warriors=[first.pk], asked=CheckTerms("per"), way=OPENLY)
    secret = _(
        "The innkeeper shrugs, and wipes a cup that is already clean.\n\n"
        "[private=%(name)s]Her eyes went to the man in grey. There is salt on his boots.[/private]"
    )
    _say(ground, scene, None, secret % {"name": first.name})
    _say(
        ground,
        scene,
        thief,
        _("“I have had enough of this company.” *He makes for the yard, with a hand under his cloak.*"),
    )
    assert first.owner
    set_character(user=first.owner, warrior=first, allows_ambush=True)

    def attempt() -> Fight:
        staging = Staging(_("In the inn's yard"), campaign.places.get(key="mud"), ambush=True)
        picks = [(first, RED), (thief, BLUE)]
        fight = start_from_scene(
            user=referee, scene=scene, picks=picks, terms=Terms(first_blood=True), staging=staging
        )
        fights.play_out(fight, referee)
        return fight

    def leaves_him_able_to_talk(fight: Fight) -> bool:
        standing = all(one.status == "standing" for one in state_of(fight).fighters)
        return standing and fight.winner == RED and fight.round > 1

    fights.retry_until(attempt, leaves_him_able_to_talk)
    _say(ground, scene, thief, _("“Enough! They are at the old watchtower. I only showed the way.”"))
    set_closed(user=referee, scene=scene, closed=True)


def _the_road(ground: DemoCampaign, chapter: str, first: Warrior, second: Warrior) -> Scene:
    referee, cast = ground.referee, [first.pk, second.pk]
    scene = open_scene(
        user=referee,
        campaign=ground.campaign,
        title=_("The road to the watchtower"),
        chapter=chapter,
        cast=cast,
    )
    _say(
        ground,
        scene,
        None,
        _(
            "By dawn the rain has stopped. Cart tracks leave the road at the ford. "
            "Anyone who wants a share may come along."
        ),
    )
    _say(
        ground, scene, second, _("*I crouch by the ruts.* “Three carts, and heavy. They are not far ahead.”")
    )
    alt = _("A map: the road runs from the inn to the ford, where tracks turn toward a watchtower.")
    chart = upload_picture(user=referee, campaign=ground.campaign, upload=draw_map(), alt=alt)
    _say(ground, scene, None, _("The man in grey had this in his cloak.") + f"\n\n{chart.markup}")
    lore = _("Salt goes inland by this road, and little else does. [[%(name)s]] knows it better than most.")
    text = f"{lore % {'name': second.name}}\n\n{chart.markup}"
    create_page(user=referee, campaign=ground.campaign, title=_("The salt road"), text=text)
    label = _("To follow the tracks")
    ask_check(user=referee, scene=scene, warriors=[second.pk], asked=CheckTerms("per"), label=label)
    set_pinned(user=referee, scene=scene, pinned=True)
    wait_for(user=referee, scene=scene, users=[first.owner_id or 0])
    return scene
