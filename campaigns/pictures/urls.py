"""The URLs of pictures."""

from django.urls import path

from campaigns.pictures import views

urlpatterns = [
    path("pictures/<slug:key>/", views.picture, name="picture"),
    path("pictures/<slug:key>/small/", views.picture, {"small": True}, name="small_picture"),
    path("campaigns/<int:campaign_id>/pictures/", views.picture_list, name="pictures"),
    path("campaigns/<int:campaign_id>/pictures/new/", views.new_picture, name="new_picture"),
    path("campaigns/<int:campaign_id>/pictures/header/", views.campaign_banner, name="campaign_picture"),
    path(
        "campaigns/<int:campaign_id>/pictures/<int:picture_id>/delete/",
        views.delete_picture,
        name="delete_picture",
    ),
    path("scenes/<int:scene_id>/picture/", views.scene_banner, name="scene_picture"),
]
