"""URLs for members, invitations and join requests."""

from django.urls import path

from campaigns.members.views import joining, members

urlpatterns = [
    path("campaigns/<int:campaign_id>/members/", members.members, name="members"),
    path("campaigns/<int:campaign_id>/invitations/", members.invite, name="invite"),
    path(
        "campaigns/<int:campaign_id>/invitations/<int:invitation_id>/revoke/",
        members.revoke_invitation,
        name="revoke_invitation",
    ),
    path("campaigns/<int:campaign_id>/join/", joining.ask_to_join, name="ask_to_join"),
    path(
        "campaigns/<int:campaign_id>/join/withdraw/", joining.withdraw_request, name="withdraw_join_request"
    ),
    path(
        "campaigns/<int:campaign_id>/join/<int:request_id>/accept/",
        joining.answer_request,
        {"accept": True},
        name="accept_join_request",
    ),
    path(
        "campaigns/<int:campaign_id>/join/<int:request_id>/decline/",
        joining.answer_request,
        {"accept": False},
        name="decline_join_request",
    ),
    path("invitations/<slug:token>/", joining.invitation, name="invitation"),
]
