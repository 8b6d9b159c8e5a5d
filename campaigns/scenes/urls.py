"""The URLs of scenes."""

from django.urls import path

from campaigns.scenes.views import confidants, managing, posts, thread

urlpatterns = [
    path("campaigns/<int:campaign_id>/scenes/", managing.scene_list, name="scenes"),
    path("campaigns/<int:campaign_id>/scenes/new/", managing.new_scene, name="new_scene"),
    path("campaigns/<int:campaign_id>/scenes/who-opens/", managing.who_opens, name="who_opens_scenes"),
    path("scenes/<int:scene_id>/", thread.scene, name="scene"),
    path("campaigns/<int:campaign_id>/confidants/", confidants.in_campaign, name="confidants"),
    path("scenes/<int:scene_id>/confidants/", confidants.in_scene, name="scene_confidants"),
    path("scenes/<int:scene_id>/edit/", managing.edit_scene, name="edit_scene"),
    path("scenes/<int:scene_id>/waiting/", managing.waiting, name="scene_waits"),
    path("scenes/<int:scene_id>/close/", managing.close, name="close_scene"),
    path("scenes/<int:scene_id>/pin/", managing.pin, name="pin_scene"),
    path("scenes/<int:scene_id>/follow/", managing.follow, name="follow_scene"),
    path("scenes/<int:scene_id>/posts/<int:post_id>/edit/", posts.edit_post, name="edit_scene_post"),
    path("scenes/<int:scene_id>/posts/<int:post_id>/remove/", posts.remove_post, name="remove_scene_post"),
]
