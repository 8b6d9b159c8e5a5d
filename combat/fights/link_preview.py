"""What a chat or a forum shows of a link to a public fight: a title, a line and a picture."""

from dataclasses import dataclass
from io import BytesIO

from django.conf import settings
from django.contrib.staticfiles import finders
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageFont

from combat import narration
from combat.selectors.fights import Part
from combat.selectors.matchups import matchup

WIDTH, HEIGHT, MARGIN = 1200, 630, 80
NIGHT, GOLD, IVORY, BLOOD, WELL = "#22140f", "#e3b566", "#f8eed9", "#c23730", "#493828"
FONT = "fonts/cinzel-latin-700-normal.woff2"
MOST_BARS = 4


@dataclass(frozen=True)
class LinkPreview:
    title: str
    description: str
    address: str
    picture: str


def link_preview(part: Part) -> LinkPreview | None:
    fight = part.fight
    if not fight.campaign.public:
        return None
    with in_campaigns_language(part):
        names, standing = matchup(part.combatants), _standing(part)
    return LinkPreview(
        f"{fight.title}: {names}" if fight.title else names,
        f"{standing} · {fight.campaign.name}",
        settings.ORIGIN + fight.get_absolute_url(),
        settings.ORIGIN + reverse("fight_picture", args=[fight.pk], query={"v": fight.revision}),
    )


def in_campaigns_language(part: Part) -> translation.override:
    """A chat's robot fetches the preview, and its language says nothing of the readers'."""
    return translation.override(part.fight.campaign.language or translation.get_language())


def _standing(part: Part) -> str:
    if part.state.verdict and part.fight.status != part.fight.Status.ANNULLED:
        return narration.describe_verdict(part.cast, part.state.verdict)
    if part.fight.status == part.fight.Status.LIVE:
        return _("Round %(round)s") % {"round": part.fight.round}
    return part.fight.get_status_display()


def picture_of(part: Part) -> bytes:
    """A PNG with the fight's title, each fighter's HP and how it stands."""
    image = Image.new("RGB", (WIDTH, HEIGHT), NIGHT)
    pen = ImageDraw.Draw(image)
    pen.rectangle((24, 24, WIDTH - 24, HEIGHT - 24), outline=GOLD, width=3)
    _write(pen, part.fight.campaign.name, (WIDTH / 2, 90), 32, GOLD)
    _write(pen, part.fight.title or matchup(part.combatants), (WIDTH / 2, 190), 76, IVORY)
    fighters = narration.panel(part.cast, part.state)[:MOST_BARS] if part.state.fighters else []
    for place, fighter in enumerate(fighters):
        column = (WIDTH - 2 * MARGIN) / len(fighters)
        left, bar, hp = MARGIN + place * column + 20, column - 40, fighter.gauges[0]
        _write(pen, fighter.name, (left + bar / 2, 320), 38, IVORY, bar)
        pen.rectangle((left, 360, left + bar, 388), WELL)
        if hp.share:
            pen.rectangle((left, 360, left + bar * hp.share / 100, 388), BLOOD)
        _write(pen, f"{hp.label} {hp.now}/{hp.full}".replace("−", "-"), (left + bar / 2, 420), 26, GOLD, bar)
    _write(pen, _standing(part), (WIDTH / 2, 525), 48, GOLD)
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _write(
    pen: ImageDraw.ImageDraw,
    text: str,
    centre: tuple[float, float],
    size: int,
    colour: str,
    room: float = WIDTH - 2 * MARGIN,
) -> None:
    """One centred line, made smaller if it would not fit."""
    font = ImageFont.truetype(str(finders.find(FONT)), size)
    text = " ".join(text.split())
    fitted = font.font_variant(size=size * min(1, room / max(1, font.getlength(text))))
    pen.text(centre, text, colour, fitted, anchor="mm")
