"""A fight's export, replay and forum text, for anyone who may read the fight."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from campaigns.web.pages import whole_number
from combat import narration
from combat.exports import hp_chart
from combat.exports.downloads import download, forum_response, to_json
from combat.exports.selectors import export_of, hit_points_by_post, states_by_post
from combat.fights.cards import with_cards
from combat.selectors import thread
from combat.selectors.fights import visible_fight
from combat.selectors.matchups import name_of


@require_safe
def export(request: HttpRequest, fight_id: int) -> HttpResponse:
    return download(to_json(export_of(visible_fight(request.user, fight_id))), f"fight-{fight_id}.json")


@require_safe
def replay(request: HttpRequest, fight_id: int) -> HttpResponse:
    part = visible_fight(request.user, fight_id)
    if not part.state.fighters:
        return redirect(part.fight)
    states = states_by_post(part)
    first, last = min(states), max(states)
    now = max(first, min(whole_number(request.GET, "post") or first, last))
    state = states[now]
    context = {
        "part": part,
        "seat": part.seat,
        "fight": part.fight,
        "first": first,
        "now": now,
        "last": last,
        "round": state.round,
        "entries": with_cards(part, thread.posts_numbered(part, now)),
        "fighters": narration.panel(part.cast, state),
        "links": part.links,
        "chart": hp_chart.plot(*hit_points_by_post(part, states), now),
    }
    return render(request, "combat/exports/replay.html", context)


@require_safe
def fight_for_forum(request: HttpRequest, fight_id: int) -> HttpResponse:
    part = visible_fight(request.user, fight_id)
    posts = thread.visible_posts(part).filter(private=False).exclude(number=None).order_by("number")
    context = {"part": part, "fight": part.fight, "entries": with_cards(part, posts)}
    html = render_to_string("combat/exports/fight_text.html", context | {"origin": settings.ORIGIN})
    about = {"seat": part.seat, "subject": part.fight, "name": name_of(part.fight, part.combatants)}
    return forum_response(request, html, f"fight-{fight_id}", about)
