"""The world of every address, with a marker in every kind of secret."""

from allauth.account.models import EmailAddress

from campaigns.access.seats import seat_of
from campaigns.jobs.running import run_jobs
from campaigns.lore.services import create_page
from campaigns.models import Role
from campaigns.models.scenes import talk_of
from campaigns.notes.services import save_note
from campaigns.notices.services.subscriptions import subscription_of
from campaigns.pictures.services import upload_picture
from campaigns.scenes.services.posts import edit_post, post_in_scene
from campaigns.scenes.services.scenes import change_scene, open_scene
from combat.engine.decisions import Answer
from combat.fights.services.playing import answer
from combat.fights.services.posts import post_aside, post_story
from combat.models import Fight
from combat.orders.services import queue_action
from combat.selectors.states import state_of
from palestra.exports.services import ask_for_zip
from palestra.leaving.services import leave_campaign
from tests.every_address.world import World, picture
from tests.factories import CampaignFactory, member
from warriors.checks.services.checks import ask_check
from warriors.rules.checks import CheckTerms

# The most trusted come first, so that whatever is cached for them is there for the others to be given.
# The `owner` writes the secrets, to the `player`. `ben` is a second referee, and fights against the owner.
MEMBERS = ("referee", "owner", "player", "ben", "latecomer", "spectator")
READERS = (*MEMBERS, "leaver", "outsider", "foreign_referee", "anonymous")
IN_SCENES = {"referee", "ben", "owner", "player"}
IN_FIGHTS = IN_SCENES - {"ben"}
REFEREES = {"referee", "ben"}
# Every secret has this word too, for a search to find.
COMMON_WORD = "zebu"


class SecretWorld(World):
    """`allowed` has each marker with all who may read it.

    Each of `hiding_places` is some rows to put in an address, in place of the table's rows of the same model.
    """

    def __init__(self, faces):
        super().__init__(faces, public=True)
        self.anonymous, self.foreign_referee = None, member(role=Role.REFEREE, campaign=CampaignFactory())
        self.late_warrior, self.leaver = self.warrior("Late"), member(self.campaign)
        self.latecomer = self.late_warrior.owner
        self.campaign.members.filter(user=self.ben).update(role=Role.REFEREE)
        for role in (*MEMBERS, "leaver"):
            user = getattr(self, role)
            EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
        self.allowed, self.hiding_places = {}, []
        self.tag = f"[private={self.player},{self.leaver}]"

    def plant(self):
        self._in_scenes()
        self._in_casts()
        self._in_the_fight()
        self._in_notes_and_lore()
        leave_campaign(user=self.leaver, campaign=self.campaign)
        self.own_things = {role: self._things_of(getattr(self, role)) for role in READERS[:-1]}
        run_jobs()

    def marker(self, name, allowed):
        """It mentions someone who may not read it."""
        self.allowed[f"marker{name}x"] = allowed
        return f"marker{name}x {COMMON_WORD} @{self.spectator}"

    def secret(self, name, allowed):
        return f"{self.tag}{self.marker(name, allowed)}[/private]"

    def say(self, text, scene=None, user=None, **more):
        post = post_in_scene(user=user or self.owner, scene=scene or self.scene, text=text, **more)
        self.hiding_places.append((post.scene, post))
        return post

    def _picture(self, name, allowed):
        """Its key is a marker too, and whoever gets its file has read that."""
        alt = self.marker(name, allowed)
        made = upload_picture(user=self.owner, campaign=self.campaign, upload=picture(), alt=alt)
        self.allowed[made.key] = allowed
        self.hiding_places.append((made,))
        return made.markup

    def _in_scenes(self):
        dice = f"[dice={self.marker('partdice', IN_SCENES)}]1d6[/dice]"
        shown = self._picture("partpicture", IN_SCENES)
        self.say(
            f"Hail, @{self.latecomer}. {self.secret('part', IN_SCENES)} {self.tag}{shown} {dice}[/private]"
        )
        self.say(self.marker("whole", IN_SCENES), readers=[self.player.pk, self.leaver.pk])
        self.say(f"Hm. [private]{self.marker('bare', REFEREES | {'owner'})}[/private]")
        self.say(f"Hail. {self.secret('talk', IN_SCENES)}", talk_of(self.campaign))
        self.say(f"Wind. [secret dice={self.marker('dice', REFEREES)}]1d6[/dice]", user=self.referee)
        label = self.marker("check", REFEREES | {"owner"})
        asked = {"warriors": [self.red.pk], "asked": CheckTerms("per"), "label": label, "private": True}
        check = ask_check(user=self.referee, scene=self.scene, **asked)
        self.hiding_places.append((self.scene, check, check.attempts.get()))

    def _in_casts(self):
        cast, opening = REFEREES | {"owner"}, {"user": self.referee, "for_everyone": False}
        title, chapter = self.marker("title", cast), self.marker("chapter", cast)
        own = {"campaign": self.campaign, "cast": [self.red.pk]}
        cellar = open_scene(title=title, chapter=chapter, **own, **opening)
        self.say(self.marker("cast", cast), cellar)
        road = open_scene(title="The road", **own, **opening)
        early = self.say("Early.", road)
        change_scene(
            scene=road, title="The road", chapter="", cast=[self.red.pk, self.late_warrior.pk], **opening
        )
        edit_post(user=self.owner, post=early, text=f"{self.marker('early', cast)} @{self.latecomer}")
        self.say(self.marker("late", cast | {"latecomer"}), road)

    def _in_the_fight(self):
        by_owner, asked = (
            {"user": self.owner, "fight": self.live},
            state_of(Fight.objects.get(pk=self.live.pk)).decision,
        )
        shown = self._picture("fightpicture", IN_FIGHTS)
        dice = f"[dice={self.marker('fightdice', IN_FIGHTS)}]1d6[/dice]"
        posts = [
            post_story(text=self.secret("whisper", IN_FIGHTS), **by_owner),
            post_story(text=f"He grins. {self.tag}{shown} {dice}[/private]", **by_owner),
            post_aside(text=f"Ready. {self.secret('side', IN_FIGHTS)}", **by_owner),
            post_aside(text=self.secret("sidewhisper", IN_FIGHTS), **by_owner),
            post_aside(text=self.marker("question", {"owner", "referee"}), private_to=self.owner, **by_owner),
            answer(
                reply=Answer(asked.id, asked.default),
                text=f"En garde! {self.secret('turn', IN_FIGHTS)}",
                **by_owner,
            ),
        ]
        queue_action(fighter=0, option=None, text=self.secret("queued", {"owner"}), **by_owner)
        self.hiding_places += [(self.live, post) for post in posts]

    def _in_notes_and_lore(self):
        by_referee = {"user": self.referee, "campaign": self.campaign}
        save_note(text=self.marker("scenenote", REFEREES), scene=self.scene, **by_referee)
        save_note(text=self.marker("warriornote", REFEREES), warrior_id=self.red.pk, **by_referee)
        save_note(user=self.owner, campaign=self.campaign, text=self.marker("pad", {"owner"}))
        title, text = self.marker("loretitle", REFEREES), self.marker("lore", REFEREES)
        page = create_page(title=title, text=text, secret=True, **by_referee)
        self.hiding_places.append((page, page.revisions.get()))

    def _things_of(self, user):
        """What a token or an id of his own leads to: his feed, and his zip."""
        seat = seat_of(user, self.campaign)
        return subscription_of(user), *([ask_for_zip(user=user, seat=seat)] if seat.role else [])
