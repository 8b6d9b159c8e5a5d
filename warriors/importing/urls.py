"""URLs for importing and exporting tables."""

from django.urls import path

from warriors.importing import views

urlpatterns = [
    path(
        "campaigns/<int:campaign_id>/armoury/import/",
        views.import_table,
        {"subject": "weapons"},
        name="import_weapons",
    ),
    path(
        "campaigns/<int:campaign_id>/armoury/export/",
        views.export,
        {"subject": "weapons"},
        name="export_weapons",
    ),
    path(
        "campaigns/<int:campaign_id>/warriors/import/",
        views.import_table,
        {"subject": "warriors"},
        name="import_warriors",
    ),
    path(
        "campaigns/<int:campaign_id>/warriors/export/",
        views.export,
        {"subject": "warriors"},
        name="export_warriors",
    ),
]
