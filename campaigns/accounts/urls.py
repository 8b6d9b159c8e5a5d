"""URLs for signing in and up, and for preferences."""

from allauth.account.views import LoginView
from django.urls import include, path

from campaigns.accounts import allauth_views, views
from campaigns.accounts.forms import SignInForm

urlpatterns = [
    path("login/", LoginView.as_view(form_class=SignInForm)),
    path("signup/", allauth_views.SignUpView.as_view()),
    path("email/", allauth_views.AddressesView.as_view(), name="account_email"),
    path("password/reset/", allauth_views.ResetView.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth_views.ResetAskedView.as_view(), name="account_reset_password_done"),
    path("preferences/", views.preferences, name="preferences"),
    path("language/", views.set_language, name="set_language"),
    path("", include("allauth.urls")),
]
