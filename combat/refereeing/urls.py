"""URLs for interventions, undo, disputes and annulment."""

from django.urls import path

from combat.refereeing.views import annulment, interventions, review, standing_in

urlpatterns = [
    path("fights/<int:fight_id>/decide/", standing_in.decide, name="decide"),
    path("fights/<int:fight_id>/intervene/", interventions.intervene, name="intervene"),
    path("fights/<int:fight_id>/resume/", interventions.resume, name="resume_fight"),
    path("fights/<int:fight_id>/act-for/", standing_in.act_for, name="act_for"),
    path("fights/<int:fight_id>/rulings/<int:event>/", standing_in.amend, name="amend_ruling"),
    path("fights/<int:fight_id>/posts/<int:post_id>/", review.review, name="review_post"),
    path("fights/<int:fight_id>/annul/", annulment.annul, name="annul_fight"),
]
