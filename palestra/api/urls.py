"""URLs for the API, its reference page and a user's tokens."""

from django.urls import path

from palestra.api import views
from palestra.api.v1.root import api

urlpatterns = [
    path("accounts/tokens/", views.tokens, name="api_tokens"),
    path("accounts/tokens/revoke/", views.revoke, name="revoke_api_token"),
    path("api/v1/", views.root, name="api_root"),
    path("api/v1/docs", views.docs, name="api_docs"),
    path("api/v1/", api.urls),
]
