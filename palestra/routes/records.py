"""What can be taken away from a sheet, a campaign or an account."""

from django.urls import path

from palestra.views import records

urlpatterns = [
    path("warriors/<int:warrior_id>/forum/", records.sheet_for_forum, name="sheet_for_forum"),
    path("campaigns/<int:campaign_id>/export.zip", records.campaign_zip, name="campaign_zip"),
    path("accounts/data.json", records.own_data, name="own_data"),
    path("accounts/delete/", records.delete_account, name="delete_account"),
]
