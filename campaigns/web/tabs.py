"""A campaign's tabs. Each holds a few pages, named by their URLs so that no higher app is imported."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.models import Campaign
from campaigns.web.addresses import address_of


@dataclass(frozen=True)
class Link:
    label: str
    address: str
    is_current: bool


@dataclass(frozen=True)
class Tabs:
    """`pages` are the current tab's. A single fight, scene or sheet shows none, to leave it the room."""

    tabs: list[Link]
    pages: list[Link]


@dataclass(frozen=True)
class _Tab:
    label: str
    # By URL name, their labels. The first is where the tab leads.
    pages: dict[str, str]
    # A page whose address has one of these belongs to the tab too.
    also: tuple[str, ...] = ()


def _tabs(campaign: Campaign, referees: bool, member: bool) -> list[_Tab]:
    if campaign.practice:
        return [_Tab(_("Rulebook"), {"rulebook": ""})]
    if campaign.arena:
        rules = {"rulebook": _("Rulebook"), "armoury": _("Armoury"), "stunts": _("Stunts")}
        return [_Tab(pgettext("tab", "Rules"), rules)]
    story = {"scenes": _("Scenes"), "talk": _("Talk"), "lore": _("Lore")}
    if member:
        story["pad"] = _("Your pad")
    fights = {
        "fights": _("Fights"),
        "tournaments": _("Tournaments"),
        "standings": _("Standings"),
        "chronicle": _("Chronicle"),
        "fallen": _("The fallen"),
    }
    people = {"roster": _("Warriors"), "members": _("Members")}
    rules = {"rulebook": _("Rulebook"), "armoury": _("Armoury"), "stunts": _("Stunts")}
    if campaign.rules.martial_arts:
        rules["styles"] = _("Styles")
    settings = {
        "campaign_settings": pgettext("settings", "General"),
        "recruiting": _("New players"),
        "house_rules": _("House rules"),
        "deadlines": _("Deadlines"),
        "webhooks": "Discord",
    }
    if referees:
        people["house_warriors"] = _("The house")
    return [
        _Tab(pgettext("tab", "Overview"), {"campaign": ""}),
        _Tab(pgettext("tab", "Story"), story, ("/scenes/", "/lore/", "/pictures/")),
        _Tab(
            _("Fights"),
            fights,
            ("/fights/", "/tournaments/", "/challenge/", "/melee/", "/arrange/", "/simulat"),
        ),
        _Tab(_("Warriors"), people, ("/warriors/",)),
        _Tab(pgettext("tab", "Rules"), rules),
        *([_Tab(_("Settings"), settings, ("/archive/",))] if referees else []),
    ]


def arena_tabs(path: str) -> list[Link]:
    labels = {"arena": _("The ladder"), "arena_board": _("The board"), "arena_duels": _("Duels")}
    return [Link(label, address_of(name), path == address_of(name)) for name, label in labels.items()]


def tabs_at(path: str, campaign: Campaign, referees: bool, member: bool = False) -> Tabs:
    tabs, pages = arena_tabs(path) if campaign.arena and settings.ARENA else [], []
    for tab in _tabs(campaign, referees, member):
        links = []
        for name, label in tab.pages.items():
            address = address_of(name, campaign.pk)
            links.append(
                Link(label, address, path == address if name == "campaign" else path.startswith(address))
            )
        on_a_page = any(link.is_current for link in links)
        tabs.append(Link(tab.label, links[0].address, on_a_page or any(part in path for part in tab.also)))
        if on_a_page and len(links) > 1:
            pages = links
    return Tabs(tabs, pages)
