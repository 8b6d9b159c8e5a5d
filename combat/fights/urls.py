"""URLs for fight pages and posts."""

from django.urls import path

from combat.fights.views import lists, odds, page, playing, posts, reading

urlpatterns = [
    path("campaigns/<int:campaign_id>/fights/", lists.fights, name="fights"),
    path("fights/<int:fight_id>/", page.fight, name="fight"),
    path("fights/<int:fight_id>/read/", reading.read, name="read_fight"),
    path("fights/<int:fight_id>/picture.png", reading.picture, name="fight_picture"),
    path("fights/<int:fight_id>/story/", posts.story, name="story"),
    path("fights/<int:fight_id>/aside/", posts.aside, name="aside"),
    path("fights/<int:fight_id>/posts/<int:post_id>/edit/", posts.edit, name="edit_post"),
    path(
        "fights/<int:fight_id>/fighters/<int:fighter>/preferences/",
        playing.preferences,
        name="fight_preferences",
    ),
    path("fights/<int:fight_id>/fighters/<int:fighter>/style/", playing.style, name="fight_style"),
    path("fights/<int:fight_id>/fighters/<int:fighter>/draw/", playing.draw_offer, name="fight_draw"),
    path("preview/", posts.preview, name="preview"),
    path("fights/<int:fight_id>/odds/", odds.odds, name="fight_odds"),
    path("fights/<int:fight_id>/options/", odds.options, name="fight_options"),
]
