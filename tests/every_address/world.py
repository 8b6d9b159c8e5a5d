"""A campaign that has one of everything an address can name, made through the real services."""

from datetime import timedelta
from io import BytesIO

from PIL import Image

from campaigns.access.seats import seat_of
from campaigns.jobs.running import run_jobs
from campaigns.lore.services import create_page, edit_page
from campaigns.members.services.joining import invite
from campaigns.models import JoinRequest, Member, Role, default_house_rules
from campaigns.notices.models import Subscription
from campaigns.pictures.services import upload_picture
from campaigns.scenes.services.posts import post_in_scene
from campaigns.scenes.services.scenes import open_scene
from campaigns.talk.services import post_remark
from combat.challenges.services import melees
from combat.challenges.services.duels import accept, challenge
from combat.challenges.services.places import Candidate
from combat.encounters.services.calling import call_reinforcements
from combat.engine.effects import Effect
from combat.engine.state import Terms
from combat.fights.services.posts import post_aside
from combat.models.fights import today
from combat.refereeing.selectors import FightHistory
from combat.refereeing.services import annulment
from combat.refereeing.services.disputes import dispute
from combat.refereeing.services.interventions import end_fight
from combat.refereeing.services.pauses import pause
from combat.simulator.services import SIZES, queue_simulation
from combat.standings.services import close_season
from combat.tournaments import services as tournaments
from palestra.exports.services import ask_for_zip
from palestra.reports.services import send_report
from tests.combat.duels import FUMBLE, Duel
from tests.combat.standings import finished_fights
from tests.factories import UserFactory, member
from warriors.checks.services.checks import ask_check
from warriors.creation.services.rolling import roll_warrior
from warriors.downtime.services.study import ask_master
from warriors.house import services as house
from warriors.models import Style, Warrior
from warriors.ownership import services as ownership
from warriors.portraits.services import set_portrait
from warriors.prizes.services import award_title
from warriors.rules.checks import CheckTerms
from warriors.rules.words import Words

# It is only ever stored: no worker runs in these tests.
WEBHOOK_HOST = "hooks.invalid"


def picture():
    file = BytesIO()
    Image.new("RGB", (8, 8)).save(file, "PNG")
    file.name = "portrait.png"
    file.seek(0)
    return file


class World(Duel):
    """The `owner` has a warrior in each fight, against Ben's. The `player` has one, who is in none."""

    def __init__(self, faces, public):
        rules = default_house_rules() | {"martial_arts": True}
        super().__init__(public=public, house_rules=rules, max_living_warriors=20, shows_checklist=True)
        self.faces, self.owner = faces, self.ana
        self.player = self.warrior("Bystander").owner
        self.spectator, self.outsider = member(self.campaign, Role.SPECTATOR), UserFactory()
        self.stunt = self.campaign.stunts.create(key="own_1", name_en="Pommel strike", modifier=10, damage=-1)
        self.place = self.campaign.places.create(key="own_1", name_en="Scree", dodges=-5)
        self._past()
        self._tournaments()
        self._fights_under_way()
        self._challenges()
        self._warriors()
        self._paperwork()

    def _pair(self):
        return self.warrior("Red", 13, owner=self.owner), self.warrior("Blue", owner=self.ben)

    def _past(self):
        annulment.annul(
            user=self.referee, fight=finished_fights.beat(self, self.red, self.blue), reason="Rigged"
        )
        finished_fights.beat(self, self.red, self.blue)
        self.season = close_season(user=self.referee, campaign=self.campaign, number=1)
        self.dead = self.warrior("Fallen", 11, owner=self.owner)
        self.closed = finished_fights.kill(self, self.blue, self.dead)

    def _tournaments(self):
        self.announced, self.running = (
            tournaments.announce(
                user=self.referee,
                campaign=self.campaign,
                name=name,
                format="knockout",
                seeding="hand",
                terms=Terms(),
            )
            for name in ("Announced", "Running")
        )
        # A warrior whose match waits can take no other fight, so these two are in none.
        self.contender, rival = self._pair()
        for tournament in (self.announced, self.running):
            for warrior in (self.contender, rival):
                tournaments.sign_up(user=warrior.owner, tournament=tournament, warrior=warrior)
        tournaments.start(user=self.referee, tournament=self.running, order=[self.contender.pk, rival.pk])

    def _begun(self):
        finished_fights.begin(self, *self._pair())
        finished_fights.answer_by_default(self)
        return self.now

    def _fights_under_way(self):
        self.paused = self._begun()
        pause(user=self.referee, fight=self.paused, until=today() + timedelta(3), reason="Rain")
        self.disputed = self._begun()
        self.disputed_post = self.disputed.posts.get(author=self.owner)
        dispute(user=self.ben, post=self.disputed_post, reason="Too soon")
        self.over = self._begun()
        end_fight(user=self.referee, fight=self.over, winner="red", reason="Enough")
        self.faces["attack"] = [FUMBLE]
        self.live = self._begun()
        while self.waiting != ("turn", self.owner):
            finished_fights.answer_by_default(self)
        self.impose(Effect("damage", on=1, amount=1))
        self.turn = self.live.posts.filter(author=self.owner).earliest("pk")
        self.ruling = FightHistory(self.now).rulings_in(self.turn)[0].event
        post_aside(user=self.owner, fight=self.live, text="May I?", private_to=self.owner)
        self.called = self.warrior("Called", owner=self.owner)
        call_reinforcements(user=self.referee, fight=self.live, picks=[(self.called, "red")])

    def _challenges(self):
        self.beast = house.roll(user=self.referee, campaign=self.campaign, beast="wolf")
        self.challenged, self.to_house = (
            challenge(user=first.owner, entry=Candidate(first), rival=second, terms=Terms())
            for first, second in ((self.blue, self.red), (self.red, self.beast))
        )
        self.taken_up = challenge(
            user=self.owner, entry=Candidate(self.red), rival=None, terms=Terms(), confirms_rival=True
        )
        taker = self.warrior("Taker", owner=self.ben)
        accept(user=self.ben, fight=self.taken_up, entry=Candidate(taker))
        self.melee = melees.open_melee(
            user=self.owner, entry=Candidate(self.red), terms=Terms(), places=2, teams=True
        )
        accept(user=self.ben, fight=self.melee, entry=Candidate(self.blue))
        self.campaign.fights_need_approval = True
        self.campaign.save()
        finished_fights.begin(self, *self._pair())
        self.agreed = self.fight

    def _warriors(self):
        self.draft = roll_warrior(user=self.owner, campaign=self.campaign)
        self.submitted = self.warrior("Hopeful", owner=self.owner, status=Warrior.Status.SUBMITTED)
        self.rival = self.warrior("Idle", owner=self.ben)
        self.unclaimed = self.warrior("Stray", owner=None)
        self.claim = ownership.offer_claim(user=self.referee, warrior=self.unclaimed)
        set_portrait(user=self.owner, warrior=self.red, upload=picture())
        self.weapon, self.armour = self.red.main, self.campaign.armours.first()
        self.style = self.campaign.styles.first()
        self.campaign.styles.exclude(pk=self.style.pk).delete()
        self.red.styles.add(self.style)
        self.scar = self.red.injuries.create(name="Scar", location="head", kind="other", weeks=9)
        Warrior.objects.filter(pk__in=[self.red.pk, self.blue.pk]).update(
            weeks=20, skill_gains={"martial_arts": 95}
        )
        self.study = ask_master(user=self.ben, warrior=self.blue, style=self.style, master=self.red)
        self.proposal = self.campaign.styles.create(
            name_en="Heron",
            techniques=self.style.techniques,
            founder=self.blue,
            status=Style.Status.SUBMITTED,
        )

    def _paperwork(self):
        self.invitation = invite(user=self.referee, campaign=self.campaign, role=Role.PLAYER)
        absent = UserFactory(username=f"far #{self.campaign.pk}.1", email="", is_active=False)
        self.placeholder = self.campaign.placeholders.create(user=absent)
        self.join_request = JoinRequest.objects.create(campaign=self.campaign, user=UserFactory())
        self.member = Member.objects.get(campaign=self.campaign, user=self.player)
        self.subscription = Subscription.objects.get_or_create(user=self.owner)[0]
        self.device = self.owner.devices.create(
            name="Phone",
            endpoint=f"https://push.invalid/{self.owner.pk}",
            password_mark=self.owner.get_session_auth_hash(),
        )
        self.webhook = self.campaign.webhooks.create(
            name="#arena", url=f"https://{WEBHOOK_HOST}/api/webhooks/1/a", language="en", stopped=True
        )
        self.job = ask_for_zip(user=self.owner, seat=seat_of(self.owner, self.campaign))
        run_jobs()
        self.simulation = queue_simulation(
            user=self.owner,
            campaign=self.campaign,
            entries=[Candidate(self.red), Candidate(self.blue)],
            terms=Terms(),
            fights=SIZES[0],
        )
        post_remark(user=self.owner, campaign=self.campaign, text="Hail")
        self.scene = open_scene(
            user=self.referee, campaign=self.campaign, title="The inn", cast=[self.red.pk]
        )
        self.picture = upload_picture(user=self.owner, campaign=self.campaign, upload=picture(), alt="A jug")
        self.scene_post = post_in_scene(
            user=self.owner, scene=self.scene, text=f"Wine! {self.picture.markup}"
        )
        self.report = send_report(user=self.ben, kind="picture", key=self.picture.key, reason="Cracked")
        self.in_scene, self.in_fight = "post", "fight-post"
        self.question = self.live.posts.get(text="May I?")
        self.lore = create_page(user=self.referee, campaign=self.campaign, title="The port", text="Calm.")
        self.lore_draft = self.lore.revisions.get()
        edit_page(
            user=self.referee, page=self.lore, base=self.lore_draft.pk, title="The port", text="[[Docks]]"
        )
        self.check = ask_check(
            user=self.referee, scene=self.scene, warriors=[self.red.pk], asked=CheckTerms("per")
        )
        self.prize = award_title(warrior=self.red, title=Words("The Bold", "El Audaz"))
        self.attempt = self.check.attempts.get()
