"""The board: who climbed highest, and in how few bouts."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from palestra.arena import selectors
from palestra.arena.views.visits import arena_page, in_the_arena, own_careers


@require_safe
@in_the_arena
def board(request: HttpRequest) -> HttpResponse:
    leaders = list(selectors.board()[: selectors.BOARD_LENGTH])
    own = [one for one in own_careers(request) if one.rung and one not in leaders]
    best = min(own, key=lambda one: (-one.rung, one.bouts, one.weeks), default=None)
    lines = [*enumerate(leaders, 1), *([(selectors.place_of(best), best)] if best else ())]
    return arena_page(request, "board", {"lines": lines})
