from django.urls import path

from combat.challenges.views import melees

urlpatterns = [
    path("campaigns/<int:campaign_id>/melee/", melees.new_melee, name="new_melee"),
    path("campaigns/<int:campaign_id>/arrange/", melees.arrange, name="arrange_fight"),
    path("fights/<int:fight_id>/begin/", melees.step, {"act": "begin"}, "begin_fight"),
    path("fights/<int:fight_id>/give-up-place/", melees.step, {"act": "leave"}, "give_up_place"),
    path("fights/<int:fight_id>/answer-for-house/", melees.step, {"act": "answer"}, "answer_for_house"),
]
