"""Adds to the demo whatever else a frozen site holds. `freeze.py` runs it inside that site."""

import io
from datetime import timedelta

from django.utils import timezone
from PIL import Image

from campaigns.accounts.models import User
from combat.challenges.services.places import Candidate
from combat.engine.effects import Effect
from combat.engine.state import Terms
from combat.models import Fight
from combat.models.tournaments import Tournament
from combat.refereeing.services.interventions import impose
from combat.refereeing.services.pauses import pause
from palestra.demo import fights
from palestra.demo.people import DemoCampaign
from tests.released import visitor
from warriors.models import Change, Warrior
from warriors.portraits.services import set_portrait
from warriors.rules.body import Injury


def add(referee):
    tournament = Tournament.objects.get(status=Tournament.Status.RUNNING)
    ground = DemoCampaign(tournament.campaign, User.objects.get(username=referee))
    victor, victim = _pair(ground, ana="Munia", bruno="Nuño")
    picture = io.BytesIO()
    Image.radial_gradient("L").convert("RGB").save(picture, "PNG")
    set_portrait(user=victor.owner, warrior=victor, upload=io.BytesIO(picture.getvalue()))
    before = {warrior.pk: visitor.sheet(referee, warrior.pk) for warrior in (victor, victim)}
    return {
        "referee": referee,
        "tournament": tournament.pk,
        "contenders": [each.warrior.get_absolute_url() for each in tournament.contenders.all()],
        "fatal_fight": _fatal_fight(ground, victor, victim).pk,
        "before_fatal_fight": before,
        "paused_fight": _paused_fight(ground).pk,
        "portrayed": victor.pk,
        "warriors": sorted(Warrior.objects.values_list("pk", flat=True)),
        "fights": sorted(Fight.objects.values_list("pk", flat=True)),
    }


def _pair(ground, **names):
    sheet = {"attack": 60, "defence": 55, "kit": ground.kit("gladius", "buckler", "hard_leather")}
    return [
        ground.veteran(User.objects.get(username=player), name, (13, 15, 15, 12, 14, 12, 11), **sheet)
        for player, name in names.items()
    ]


def _begin(ground, warriors, steps):
    entries = [Candidate(Warrior.objects.get(pk=warrior.pk)) for warrior in warriors]
    fight = fights.start_duel(*entries, Terms(), "¡En guardia!", "Gladly.")
    for _ in range(steps):
        visitor.take_step([*(each.owner.username for each in warriors), ground.referee.username], fight.pk)
    fight.refresh_from_db()
    return fight


def _fatal_fight(ground, victor, victim):
    def attempt():
        fight = _begin(ground, [victor, victim], steps=10)
        if fight.status == Fight.Status.LIVE:
            injury = Effect("injury", on=0, injury=Injury("left_leg", "broken", "dex", 2, weeks=6))
            for effect, names in ((injury, ["A cracked shin"]), (Effect("damage", on=1, amount=100), [])):
                impose(
                    user=ground.referee, fight=fight, effects=(effect,), reason="Fate.", injury_names=names
                )
            fights.play_out(fight, ground.referee)
        return fight

    def worthy(fight):
        lessons = victor.history.filter(kind=Change.Kind.EXPERIENCE)
        learnt = any(trial["gain"] for lesson in lessons for trial in lesson.data["trials"])
        return learnt and victor.injuries.exists() and victim.history.filter(kind=Change.Kind.DIED).exists()

    return fights.retry_until(attempt, worthy)


def _paused_fight(ground):
    warriors = _pair(ground, gema="Oria", fabio="Pelayo")
    fight = fights.retry_until(
        lambda: _begin(ground, warriors, steps=4), lambda fight: fight.question == "turn"
    )
    until = timezone.localdate() + timedelta(days=30)
    pause(user=ground.referee, fight=fight, until=until, reason="For the harvest.")
    return fight
