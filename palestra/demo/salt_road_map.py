"""Draws the map of the demo's story."""

from io import BytesIO

from django.contrib.staticfiles import finders
from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageFont

from combat.fights.link_preview import FONT

PARCHMENT, INK, WATER, HILL, BLOOD = "#ecdcb4", "#4a3320", "#8fb0bd", "#c9b283", "#951c1c"
RIVER = [(700, 0), (640, 160), (690, 320), (620, 470), (660, 620), (600, 800)]
ROAD = [(0, 600), (230, 540), (430, 520), (625, 465), (850, 520), (1200, 640)]
TRACK = [(680, 470), (750, 400), (820, 350), (880, 290), (940, 235)]
HILLS = [(820, 200), (930, 150), (1060, 210), (1110, 330), (150, 200), (280, 150), (380, 240)]


def draw_map() -> BytesIO:
    image = Image.new("RGB", (1200, 800), PARCHMENT)
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(str(finders.find(FONT)), 40)
    for x, y in HILLS:
        pen.polygon([(x - 70, y + 45), (x, y - 45), (x + 70, y + 45)], HILL, INK, 3)
    pen.line(RIVER, WATER, 34, "curve")
    pen.line(ROAD, INK, 9, "curve")
    for point in TRACK:
        pen.circle(point, 7, BLOOD)
    places = {_("The Broken Oar"): (230, 540), _("The ford"): (625, 465), _("The watchtower"): (965, 215)}
    for name, (x, y) in places.items():
        pen.circle((x, y), 18, BLOOD, INK, 4)
        pen.text((x, y + 60), name, INK, font, "mm", stroke_width=6, stroke_fill=PARCHMENT)
    pen.rectangle((14, 14, 1186, 786), outline=INK, width=5)
    png = BytesIO()
    image.save(png, "PNG")
    png.seek(0)
    return png
