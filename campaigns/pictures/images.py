"""Re-encodes an upload. Its size is checked before decoding, and only its pixels are kept."""

from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

MAX_MEGABYTES = 19
# A JPEG is counted after it is scaled down, which its decoder does without holding the whole.
MAX_MEGAPIXELS = 52
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF", "AVIF")
# What turns a picture upright, by its EXIF orientation.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

register_heif_opener()


def decode(upload: IO[bytes], side: int) -> Image.Image:
    """Upright, and at most `side` wide and tall. Raises `ValidationError` if too large, or no picture."""
    most = MAX_MEGABYTES * 1024 * 1024
    data = upload.read(most + 1)
    if len(data) > most:
        raise ValidationError(_("That file is over %(most)d MB.") % {"most": MAX_MEGABYTES}, code="bytes")
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            image.draft("RGB", (side, side))
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            return _pixels(image, side)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        message = _("That picture has over %(most)d million pixels. Make it smaller, and send it again.")
        raise ValidationError(message % {"most": MAX_MEGAPIXELS}, code="pixels") from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError):
        message = _("That is not a JPEG, PNG, HEIC, AVIF, WebP or GIF picture, or it is damaged.")
        raise ValidationError(message, code="unreadable") from None


def _pixels(image: Image.Image, side: int) -> Image.Image:
    # Pillow's `exif_transpose` also rewrites the other tags, and fails on one of the wrong type.
    turn = TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    if image.mode == "I;16":
        # Converting would clip sixteen-bit greys to white.
        image = image.point(lambda grey: grey / 256)
    pixels = (
        image if image.mode in ("RGB", "RGBA") and not image.has_transparency_data else image.convert("RGBA")
    )
    pixels.thumbnail((side, side))
    pixels = pixels.convert("RGBA") if turn is None else pixels.convert("RGBA").transpose(turn)
    pixels.info.clear()
    return pixels


def encode(pixels: Image.Image) -> bytes:
    encoded = BytesIO()
    # A low effort, since someone is waiting and a map has millions of pixels.
    pixels.save(encoded, "WEBP", quality=85, method=2)
    return encoded.getvalue()
