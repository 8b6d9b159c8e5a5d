"""URLs for challenges and melees."""

from django.urls import path

from combat.challenges.views import duels, melees

urlpatterns = [
    path("campaigns/<int:campaign_id>/challenge/", duels.challenge, name="challenge"),
    path("fights/<int:fight_id>/accept/", duels.accept, name="accept_fight"),
    path("fights/<int:fight_id>/turn-away/", duels.turn_away, name="turn_away"),
    path(
        "fights/<int:fight_id>/approve/", duels.approve_or_call_off, {"approved": True}, name="approve_fight"
    ),
    path(
        "fights/<int:fight_id>/call-off/",
        duels.approve_or_call_off,
        {"approved": False},
        name="call_off_fight",
    ),
    path("fights/<int:fight_id>/fighters/<int:fighter>/phrase/", duels.phrase, name="fight_phrase"),
    path("campaigns/<int:campaign_id>/melee/", melees.new_melee, name="new_melee"),
    path("campaigns/<int:campaign_id>/arrange/", melees.arrange, name="arrange_fight"),
    path("fights/<int:fight_id>/begin/", melees.lobby_action, {"act": "begin"}, name="begin_fight"),
    path("fights/<int:fight_id>/give-up-place/", melees.lobby_action, {"act": "leave"}, name="give_up_place"),
    path(
        "fights/<int:fight_id>/answer-for-house/",
        melees.lobby_action,
        {"act": "answer"},
        name="answer_for_house",
    ),
]
