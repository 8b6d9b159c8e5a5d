"""Turns an upload into a portrait. Its size is checked before decoding, and only its pixels are kept."""

from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

MAX_MEGABYTES = 10
MAX_MEGAPIXELS = 25
SIDE = 512
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def portrait_from(upload: IO[bytes]) -> bytes:
    """A small WebP made from an upload. Raises `ValidationError` if it is too large or is no picture."""
    most = MAX_MEGABYTES * 1024 * 1024
    data = upload.read(most + 1)
    if len(data) > most:
        raise ValidationError(_("That file is over %(most)d MB.") % {"most": MAX_MEGABYTES}, code="bytes")
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            return _encode(image)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        message = _("That picture has over %(most)d million pixels. Make it smaller, and send it again.")
        raise ValidationError(message % {"most": MAX_MEGAPIXELS}, code="pixels") from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):
        message = _("That is not a JPEG, PNG, WebP or GIF picture, or it is damaged.")
        raise ValidationError(message, code="unreadable") from None


def _encode(image: Image.Image) -> bytes:
    image.draft("RGB", (SIDE, SIDE))
    upright = ImageOps.exif_transpose(image)
    if upright.mode == "I;16":
        # Converting would clip sixteen-bit greys to white.
        upright = upright.point(lambda grey: grey / 256)
    pixels = upright.convert("RGBA")
    pixels.thumbnail((SIDE, SIDE))
    pixels.info.clear()
    encoded = BytesIO()
    pixels.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()
