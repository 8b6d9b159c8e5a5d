from django.urls import path

from warriors.views import downtime, making, reading, refereeing, styles

urlpatterns = [
    path("campaigns/<int:campaign_id>/warriors/", reading.roster, name="roster"),
    path("campaigns/<int:campaign_id>/warriors/new/", making.new_warrior, name="new_warrior"),
    path("campaigns/<int:campaign_id>/warriors/type-in/", making.type_in, name="type_in_warrior"),
    path("campaigns/<int:campaign_id>/warriors/rest/", refereeing.rest, name="grant_rest"),
    path("warriors/<int:warrior_id>/", reading.sheet, name="warrior"),
    path("warriors/<int:warrior_id>/outfit/", making.outfit, name="outfit"),
    path("warriors/<int:warrior_id>/try-on/", making.try_on, name="try_on"),
    path("warriors/<int:warrior_id>/reroll/", making.reroll, name="reroll"),
    path("warriors/<int:warrior_id>/retire/", making.retire, name="retire_warrior"),
    path("warriors/<int:warrior_id>/review/", refereeing.review, name="review_warrior"),
    path("warriors/<int:warrior_id>/points/", downtime.points, name="training_points"),
    path("warriors/<int:warrior_id>/try-points/", downtime.try_points, name="try_points"),
    path("warriors/<int:warrior_id>/downtime/", downtime.downtime, name="downtime"),
    path("warriors/<int:warrior_id>/own-style/", styles.propose, name="propose_style"),
    path("studies/<int:study_id>/answer/", downtime.answer_study, name="answer_study"),
    path("campaigns/<int:campaign_id>/styles/", styles.styles, name="styles"),
    path("campaigns/<int:campaign_id>/styles/new/", styles.edit, name="new_style"),
    path("campaigns/<int:campaign_id>/styles/<int:style_id>/", styles.edit, name="edit_style"),
    path("campaigns/<int:campaign_id>/styles/<int:style_id>/retire/", styles.withdraw, name="withdraw_style"),
    path("campaigns/<int:campaign_id>/styles/<int:style_id>/review/", styles.review, name="review_style"),
]
