from django.urls import path

from warriors.creation.views import approval, player
from warriors.downtime.views import training
from warriors.downtime.views.rest import rest
from warriors.sheets import views as sheets
from warriors.styles import views as styles

urlpatterns = [
    path("campaigns/<int:campaign_id>/warriors/", sheets.roster, name="roster"),
    path("campaigns/<int:campaign_id>/warriors/new/", player.new_warrior, name="new_warrior"),
    path("campaigns/<int:campaign_id>/warriors/type-in/", player.type_in, name="type_in_warrior"),
    path("campaigns/<int:campaign_id>/warriors/rest/", rest, name="grant_rest"),
    path("warriors/<int:warrior_id>/", sheets.sheet, name="warrior"),
    path("warriors/<int:warrior_id>/outfit/", player.outfit, name="outfit"),
    path("warriors/<int:warrior_id>/try-on/", player.try_on, name="try_on"),
    path("warriors/<int:warrior_id>/reroll/", player.reroll, name="reroll"),
    path("warriors/<int:warrior_id>/retire/", player.retire, name="retire_warrior"),
    path("warriors/<int:warrior_id>/review/", approval.review, name="review_warrior"),
    path("warriors/<int:warrior_id>/points/", training.points, name="training_points"),
    path("warriors/<int:warrior_id>/try-points/", training.try_points, name="try_points"),
    path("warriors/<int:warrior_id>/downtime/", training.downtime, name="downtime"),
    path("warriors/<int:warrior_id>/own-style/", styles.propose, name="propose_style"),
    path("studies/<int:study_id>/answer/", training.answer_study, name="answer_study"),
    path("campaigns/<int:campaign_id>/styles/", styles.styles, name="styles"),
    path("campaigns/<int:campaign_id>/styles/new/", styles.edit, name="new_style"),
    path("campaigns/<int:campaign_id>/styles/<int:style_id>/", styles.edit, name="edit_style"),
    path("campaigns/<int:campaign_id>/styles/<int:style_id>/retire/", styles.withdraw, name="withdraw_style"),
    path("campaigns/<int:campaign_id>/styles/<int:style_id>/review/", styles.review, name="review_style"),
]
