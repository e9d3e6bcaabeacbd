"""Django's own forms, with our names, our words and our rate limits."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from paciencia.web import limits, names
from paciencia.web.accounts import throttle
from paciencia.web.languages import translate
from paciencia.web.models import Account, Player

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_TAKEN = _("Somebody has that name, or one that looks just like it.")
_AS_TYPED = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}


def _name_field(help_text: StrOrPromise = "") -> forms.CharField:
    widget = forms.TextInput(_AS_TYPED)
    return forms.CharField(label=_("Name"), max_length=100, help_text=help_text, widget=widget)


def _password_field(label: StrOrPromise, is_new: bool = False) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=limits.PASSWORD_CHARACTERS,
        help_text=_("At least 8 characters, and not a common one.") if is_new else "",
        widget=forms.PasswordInput(
            _AS_TYPED | {"autocomplete": "new-password" if is_new else "current-password"}
        ),
    )


def _email_field(
    label: StrOrPromise, help_text: StrOrPromise = "", required: bool = False
) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(
        label=label,
        required=required,
        max_length=254,
        help_text=help_text,
        widget=widget,
        # Django's own translations of this address the reader more formally than ours do.
        error_messages={"invalid": _("Enter a valid email address.")},
    )


def available_name(text: str, account: Account) -> str:
    """The name as it will be shown, if this account may have it."""
    try:
        name = names.read_name(text)
    except names.BadNameError as error:
        raise ValidationError(translate(error.message)) from error
    alike = Q(name_key=names.key(name)) | Q(name_shape=names.shape(name))
    if Account.objects.filter(alike).exclude(pk=account.pk).exists():
        raise ValidationError(_TAKEN)
    return name


class SignUpForm(forms.Form):
    username = _name_field(_("Other players see it on the Daily leaderboards."))
    password = _password_field(_("Password"), is_new=True)
    email = _email_field(_("E-mail (optional)"), _("Used only to reset a forgotten password."))

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:  # noqa: ANN401
        super().__init__(**kwargs)
        self.request = request
        self.account = Account()

    def clean_username(self) -> str:
        self.account.rename(available_name(self.cleaned_data["username"], self.account))
        return self.account.name

    def clean(self) -> None:
        self.account.email = self.cleaned_data.get("email", "")
        try:
            if "password" in self.cleaned_data:
                validate_password(self.cleaned_data["password"], self.account)
        except ValidationError as error:
            self.add_error("password", error)
        if not self.errors:
            throttle.spend(throttle.on_sign_up(self.request), throttle.too_many_sign_ups)

    def save(self) -> Account | None:
        """None, with an error on the form, if someone took the name in the meantime."""
        self.account.set_password(self.cleaned_data["password"])
        try:
            with transaction.atomic():
                self.account.player = Player.objects.create()
                self.account.save()
        except IntegrityError:
            self.add_error("username", _TAKEN)
            return None
        return self.account


class LogInForm(auth_forms.AuthenticationForm):
    username = _name_field()
    password = _password_field(_("Password"))

    def get_invalid_login_error(self) -> ValidationError:
        return ValidationError(_("That name and password do not match."))

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        limits = throttle.on_login(self.request, self.cleaned_data["username"])
        tries = throttle.spend(limits, throttle.too_many_passwords)
        super().clean()
        throttle.refund(tries)
        return self.cleaned_data


class PasswordCheckForm(forms.Form):
    """Asks for the password again, in case somebody else has found the browser logged in."""

    password = _password_field(_("Password"))

    def __init__(self, request: HttpRequest, account: Account, **kwargs: Any) -> None:  # noqa: ANN401
        super().__init__(**kwargs)
        self.request = request
        self.account = account

    def clean_password(self) -> None:
        tries = throttle.spend(
            throttle.on_password_check(self.request), throttle.too_many_passwords
        )
        if not self.account.check_password(self.cleaned_data["password"]):
            raise ValidationError(_("That is not your password."))
        throttle.refund(tries)


class ChangePasswordForm(PasswordCheckForm):
    password = _password_field(_("Present password"))
    new_password = _password_field(_("New password"), is_new=True)

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        validate_password(password, self.account)
        return password


class ChangeEmailForm(PasswordCheckForm):
    field_order = ("email", "password")
    email = _email_field(_("E-mail"), _("Leave it empty to have none stored."))


class ForgottenForm(forms.Form):
    email = _email_field(_("E-mail"), required=True)

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:  # noqa: ANN401
        super().__init__(**kwargs)
        self.request = request

    def clean(self) -> None:
        if not self.errors:
            limits = throttle.on_reset(self.request, self.cleaned_data["email"])
            throttle.spend(limits, throttle.too_many_links)


class ResetForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = _password_field(_("New password"), is_new=True)
    new_password2 = _password_field(_("The same again"), is_new=True)
    new_password2.help_text = ""
