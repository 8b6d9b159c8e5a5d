from django.urls import path

from warriors.views import making, reading, refereeing

urlpatterns = [
    path("campaigns/<int:campaign_id>/warriors/", reading.roster, name="roster"),
    path("campaigns/<int:campaign_id>/warriors/new/", making.new_warrior, name="new_warrior"),
    path("campaigns/<int:campaign_id>/warriors/type-in/", making.type_in, name="type_in_warrior"),
    path("campaigns/<int:campaign_id>/warriors/rest/", refereeing.rest, name="grant_rest"),
    path("campaigns/<int:campaign_id>/armoury/", reading.armoury, name="armoury"),
    path("warriors/<int:warrior_id>/", reading.sheet, name="warrior"),
    path("warriors/<int:warrior_id>/outfit/", making.outfit, name="outfit"),
    path("warriors/<int:warrior_id>/try-on/", making.try_on, name="try_on"),
    path("warriors/<int:warrior_id>/reroll/", making.reroll, name="reroll"),
    path("warriors/<int:warrior_id>/retire/", making.retire, name="retire_warrior"),
    path("warriors/<int:warrior_id>/review/", refereeing.review, name="review_warrior"),
]
