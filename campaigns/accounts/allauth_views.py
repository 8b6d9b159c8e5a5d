"""allauth's views, changed to survive races and to show whether an email has left."""

from typing import Any

from allauth.account import views
from django.db import IntegrityError
from django.forms import BaseForm

from campaigns.accounts.forms import AddAddressForm, SignUpForm
from campaigns.accounts.letters import letter_context


class LosesRaces:
    """If someone took the name or the address after the form was checked, say so beside its field."""

    def form_valid(self: Any, form: BaseForm) -> Any:
        try:
            return super().form_valid(form)  # type: ignore[misc]
        except IntegrityError:
            form.full_clean()
            if form.is_valid():
                raise
            return self.form_invalid(form)


class ShowsLetter:
    def get_context_data(self: Any, **context: Any) -> Any:
        return super().get_context_data(**context) | letter_context(self.request)  # type: ignore[misc]


class SignUpView(LosesRaces, views.SignupView):  # type: ignore[misc]
    form_class = SignUpForm


class AddressesView(ShowsLetter, LosesRaces, views.EmailView):  # type: ignore[misc]
    form_class = AddAddressForm
    template_name = "account/addresses.html"


class ResetView(ShowsLetter, views.PasswordResetView):  # type: ignore[misc]
    pass


class ResetAskedView(ShowsLetter, views.PasswordResetDoneView):  # type: ignore[misc]
    pass
