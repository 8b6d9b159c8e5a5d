from django.urls import include, path

from campaigns.members.views import joining, members
from campaigns.settings import views as settings
from campaigns.talk import views as talk

in_campaign = [
    path("members/", members.members, name="members"),
    path("invitations/", members.invite, name="invite"),
    path("invitations/<int:invitation_id>/revoke/", members.revoke_invitation, name="revoke_invitation"),
    path("join/", joining.ask_to_join, name="ask_to_join"),
    path("join/withdraw/", joining.withdraw_request, name="withdraw_join_request"),
    path("join/<int:request_id>/accept/", joining.answer_request, {"accept": True}, "accept_join_request"),
    path("join/<int:request_id>/decline/", joining.answer_request, {"accept": False}, "decline_join_request"),
    path("settings/", settings.campaign_settings, name="campaign_settings"),
    path("restore/", settings.restore, name="restore_campaign"),
    path("talk/", talk.talk, name="talk"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
    path("invitations/<slug:token>/", joining.invitation, name="invitation"),
]
