"""The URLs of reports."""

from django.urls import path

from palestra.reports import views

urlpatterns = [
    path("report/<slug:kind>/<slug:key>/", views.report, name="report"),
    path("campaigns/<int:campaign_id>/reports/<int:report_id>/", views.decide, name="decide_report"),
    path("reports/<int:report_id>/pictures/<int:number>/", views.reported_picture, name="reported_picture"),
]
