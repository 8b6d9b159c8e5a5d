"""URLs for signing in and up, and for preferences."""

from allauth.account.views import LoginView, SignupView
from django.urls import include, path

from campaigns.accounts import views
from campaigns.accounts.forms import SignInForm, SignUpForm

urlpatterns = [
    path("login/", LoginView.as_view(form_class=SignInForm)),
    path("signup/", SignupView.as_view(form_class=SignUpForm)),
    path("preferences/", views.preferences, name="preferences"),
    path("language/", views.set_language, name="set_language"),
    path("", include("allauth.urls")),
]
