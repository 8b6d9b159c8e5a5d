"""The URLs of the arena."""

from django.urls import path

from palestra.arena.views import applications, board, duels, ladder

urlpatterns = [
    path("arena/", ladder.ladder, name="arena"),
    path("arena/board/", board.board, name="arena_board"),
    path("arena/duels/", duels.duels, name="arena_duels"),
    path("arena/apply/", applications.apply, name="arena_apply"),
]
