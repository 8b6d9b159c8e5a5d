"""At start-up, ties devices to signing in and out."""

from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "campaigns.notices"

    def ready(self) -> None:
        # Django cannot import models until now.
        from allauth.account.signals import password_changed
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from campaigns.notices import device_cookie

        user_logged_out.connect(device_cookie.after_signing_out)
        user_logged_in.connect(device_cookie.after_giving_password)
        password_changed.connect(device_cookie.after_giving_password)
