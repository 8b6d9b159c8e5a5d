"""The URLs of the operator's pages."""

from django.urls import path

from palestra.operator.views import backups, people, reports, site

urlpatterns = [
    path("operator/", site.overview, name="operator"),
    path("operator/test-mail/", site.try_mail, name="operator_test_mail"),
    path("operator/log/", site.log, name="operator_log"),
    path("operator/users/", people.users, name="operator_users"),
    path("operator/users/<int:user_id>/", people.user, name="operator_user"),
    path("operator/users/<int:user_id>/ban/", people.ban, name="operator_ban"),
    path("operator/users/<int:user_id>/unban/", people.unban, name="operator_unban"),
    path("operator/users/<int:user_id>/reset-link/", people.reset_link, name="operator_reset_link"),
    path("operator/campaigns/", people.campaigns, name="operator_campaigns"),
    path("operator/campaigns/<int:campaign_id>/", people.campaign, name="operator_campaign"),
    path("operator/reports/", reports.reports, name="operator_reports"),
    path("operator/reports/<int:report_id>/", reports.decide, name="operator_decide"),
    path("operator/backups/", backups.backups, name="operator_backups"),
    path("operator/backups/new/", backups.take, name="operator_take_backup"),
    path("operator/backups/<slug:name>/", backups.backup, name="operator_backup"),
    path("operators/", site.about, name="about_operators"),
]
