"""URLs for a job's progress and its file."""

from django.urls import path

from campaigns.jobs import views

urlpatterns = [
    path("jobs/<int:job_id>/", views.job_page, name="job"),
    path("jobs/<int:job_id>/file/", views.job_file, name="job_file"),
]
