"""Pictures to upload, for the tests of pictures and of what shows them."""

from io import BytesIO

from PIL import Image

from campaigns.pictures.services import upload_picture


def photo(size=(60, 40), kind="PNG", **options):
    file = BytesIO()
    Image.new("RGB", size, "teal").save(file, kind, **options)
    file.name = f"photo.{kind.lower()}"
    file.seek(0)
    return file


def upload(tavern, user, alt="The harbour", **options):
    return upload_picture(user=user, campaign=tavern.campaign, upload=photo(**options), alt=alt)


def seen_by(tavern, picture):
    """The names, as attributes of the tavern, of those whom both its addresses answer."""
    seen = set()
    for name in ("referee", "ana", "ben", "carla", "spectator", "stranger"):
        browser, address = tavern.browser(getattr(tavern, name, None)), picture.get_absolute_url()
        answers = {browser.get(address).status_code, browser.get(f"{address}small/").status_code}
        assert answers in ({200}, {404})
        seen |= {name} if answers == {200} else set()
    return seen


EVERYONE = {"referee", "ana", "ben", "carla", "spectator", "stranger"}
