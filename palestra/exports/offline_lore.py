"""The lore pages and the pictures of a campaign's offline zip."""

import re
from collections.abc import Callable, Iterator

from campaigns.access.seats import Seat, Viewer
from campaigns.lore.rendering import lore_html
from campaigns.lore.selectors import link_targets, pages_in
from campaigns.pictures.models import Picture
from campaigns.pictures.selectors import may_see
from campaigns.prose.pictures import KEY
from combat.exports.downloads import to_json

_PICTURE = re.compile(
    rf'<a class="picture" href="/pictures/({KEY})/"[^<>]*><img [^"]*"[^"]*" alt="([^"]*)"[^<>]*></a>'
)


def lore_addresses(seat: Seat) -> dict[str, str]:
    return {page.get_absolute_url(): f"lore-{page.pk}.html" for page in pages_in(seat).only("pk")}


def lore_pages(seat: Seat, render: Callable[..., str]) -> Iterator[tuple[str, str | bytes]]:
    """The zip's files for each lore page as it is now, without its history."""
    targets = link_targets(seat)
    for page in pages_in(seat):
        data, html = f"data/lore-{page.pk}.json", lore_html(seat, page.text, targets=targets)
        yield f"lore-{page.pk}.html", render("lore", data, lore=page, html=html)
        yield data, to_json({name: getattr(page, name) for name in ("title", "text", "secret", "updated")})


class OfflinePictures:
    """Collects the pictures of the zip's pages, if the viewer may see them."""

    def __init__(self, viewer: Viewer, seat: Seat) -> None:
        self.viewer, self.seat = viewer, seat
        self.met: dict[str, Picture | None] = {}

    def relink(self, html: str) -> str:
        return _PICTURE.sub(self._local, html)

    def files(self, still_working: Callable[[], None]) -> Iterator[tuple[str, bytes]]:
        """The files of the pictures that the pages show. Call it after the last page."""
        for picture in filter(None, self.met.values()):
            still_working()
            try:
                with picture.file.open("rb") as file:
                    yield f"pictures/{picture.key}.webp", file.read()
            except FileNotFoundError:
                continue

    def _local(self, found: re.Match[str]) -> str:
        key, alt = found.groups()
        if key not in self.met:
            picture = self.seat.campaign.pictures.filter(key=key).first()
            self.met[key] = picture if picture and may_see(self.viewer, self.seat, picture) else None
        if not self.met[key]:
            return f'<span class="picture-gone">{alt.replace("<", "&lt;")}</span>'
        return (
            f'<a class="picture" href="pictures/{key}.webp"><img src="pictures/{key}.webp" alt="{alt}"></a>'
        )
