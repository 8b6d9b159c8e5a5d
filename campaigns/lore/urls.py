"""The URLs of lore."""

from django.urls import path

from campaigns.lore import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/lore/", views.page_list, name="lore"),
    path("campaigns/<int:campaign_id>/lore/new/", views.new_page, name="new_lore_page"),
    path("campaigns/<int:campaign_id>/lore/who-edits/", views.who_edits, name="who_edits_lore"),
    path("lore/<int:page_id>/", views.read, name="lore_page"),
    path("lore/<int:page_id>/edit/", views.edit, name="edit_lore_page"),
    path("lore/<int:page_id>/reveal/", views.reveal, name="reveal_lore_page"),
    path("lore/<int:page_id>/delete/", views.delete, name="delete_lore_page"),
    path("lore/<int:page_id>/history/", views.history, name="lore_history"),
    path("lore/<int:page_id>/history/<int:revision_id>/", views.revision, name="lore_revision"),
    path("lore/<int:page_id>/history/<int:revision_id>/restore/", views.restore, name="restore_lore_page"),
]
