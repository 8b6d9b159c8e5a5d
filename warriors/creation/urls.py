"""URLs for creating, outfitting and approving warriors."""

from django.urls import path

from warriors.creation.views import approval, player

urlpatterns = [
    path("campaigns/<int:campaign_id>/warriors/new/", player.new_warrior, name="new_warrior"),
    path("campaigns/<int:campaign_id>/warriors/type-in/", player.type_in, name="type_in_warrior"),
    path("warriors/<int:warrior_id>/outfit/", player.outfit, name="outfit"),
    path("warriors/<int:warrior_id>/try-on/", player.preview_kit, name="try_on"),
    path("warriors/<int:warrior_id>/reroll/", player.reroll, name="reroll"),
    path("warriors/<int:warrior_id>/retire/", player.retire, name="retire_warrior"),
    path("warriors/<int:warrior_id>/review/", approval.review, name="review_warrior"),
]
