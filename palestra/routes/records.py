"""What can be taken away from a sheet, a campaign or an account."""

from django.urls import path

from palestra.accounts.views import delete_account, own_data
from palestra.exports import views as exports

urlpatterns = [
    path("warriors/<int:warrior_id>/forum/", exports.sheet_for_forum, name="sheet_for_forum"),
    path("campaigns/<int:campaign_id>/export.zip", exports.campaign_zip, name="campaign_zip"),
    path("accounts/data.json", own_data, name="own_data"),
    path("accounts/delete/", delete_account, name="delete_account"),
]
