"""Signing up, logging in and out, resetting a password, and changing or deleting an account."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.tokens import default_token_generator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from paciencia.web.accounts import deletion, forms, joining, mail, throttle
from paciencia.web.links import site_url
from paciencia.web.models import Account
from paciencia.web.players import guests
from paciencia.web.players.owners import account_of

_form_methods = require_http_methods(["GET", "HEAD", "POST"])


def _form_page(
    request: HttpRequest, name: str, form: BaseForm, context: dict[str, Any] | None = None
) -> HttpResponse:
    template = f"paciencia/accounts/{name}.html"
    response = render(request, template, {"form": form, **(context or {})})
    for errors in form.errors.as_data().values():
        for error in errors:
            if isinstance(error, throttle.RateLimitError):
                response.status_code = 429
                response["Retry-After"] = error.seconds
    # The guest's cookie is also how the limits on logging in tell one browser from another.
    guests.welcome(request, response)
    return response


def _posted(request: HttpRequest) -> dict[str, Any]:
    return {"data": request.POST} if request.method == "POST" else {}


def _log_in(request: HttpRequest, account: Account, destination: str) -> HttpResponse:
    auth.login(request, account)
    if browser := guests.browser_key(request):
        joining.join(browser, account)
    # Not `redirect`, which takes a bare word, such as a visitor may send, for the name of a view.
    return HttpResponseRedirect(destination)


class LogIn(auth_views.LoginView):
    form_class = forms.LogInForm
    redirect_authenticated_user = True

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return _log_in(self.request, form.get_user(), self.get_success_url())

    def render_to_response(self, context: dict[str, Any], **kwargs: object) -> HttpResponse:
        context["sign_ups_open"] = settings.SIGN_UPS_OPEN
        return _form_page(self.request, "log-in", context["form"], context)


@never_cache
@_form_methods
def sign_up(request: HttpRequest) -> HttpResponse:
    # Django's login view knows which addresses are safe to go on to.
    login_view = LogIn(request=request)
    context = {"next": login_view.get_redirect_url()}
    if account_of(request):
        return HttpResponseRedirect(login_view.get_success_url())
    if not settings.SIGN_UPS_OPEN:
        return render(request, "paciencia/accounts/closed.html", context, status=403)
    form = forms.SignUpForm(request, **_posted(request))
    if form.is_valid() and (account := form.save()):
        return _log_in(request, account, login_view.get_success_url())
    return _form_page(request, "sign-up", form, context)


@never_cache
@_form_methods
def forgotten_password(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_MAIL:
        return render(request, "paciencia/accounts/no-mail.html")
    form = forms.ForgottenForm(request, **_posted(request))
    if not form.is_valid():
        return _form_page(request, "forgotten", form)
    mail.send_reset_links(form.cleaned_data["email"], site_url(request))
    messages.info(request, _("If an account has that address, a link is on its way to it."))
    return redirect("log-in")


@never_cache
@_form_methods
def reset_password(request: HttpRequest, uidb64: str, token: str) -> HttpResponse:
    """Django's own view would store a session each time that the link is opened."""
    account = auth_views.PasswordResetConfirmView().get_user(uidb64)
    if not (isinstance(account, Account) and default_token_generator.check_token(account, token)):
        return render(request, "paciencia/accounts/reset.html")
    form = forms.ResetForm(account, **_posted(request))
    if not form.is_valid():
        response = _form_page(request, "reset", form)
        response["Referrer-Policy"] = "strict-origin"  # The token is in this page's address.
        return response
    messages.info(request, _("Your password is changed, and you are logged in."))
    # Whoever holds the link is logged in at once, and need not wait out a limit on logging in.
    return _log_in(request, form.save(), reverse("account"))


def _members_only(
    view: Callable[[HttpRequest, Account], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    @wraps(view)
    @never_cache
    @_form_methods
    def guarded(request: HttpRequest) -> HttpResponse:
        account = account_of(request)
        return view(request, account) if account else auth_views.redirect_to_login(request.path)

    return guarded


@_members_only
def overview(request: HttpRequest, account: Account) -> HttpResponse:
    return render(request, "paciencia/accounts/account.html", {"sends_mail": settings.SENDS_MAIL})


@_members_only
def change_password(request: HttpRequest, account: Account) -> HttpResponse:
    form = forms.ChangePasswordForm(request, account, **_posted(request))
    if not form.is_valid():
        return _form_page(request, "password", form)
    account.set_password(form.cleaned_data["new_password"])
    account.save(update_fields=["password"])
    auth.update_session_auth_hash(request, account)
    messages.info(request, _("Your password is changed, and your other browsers are logged out."))
    return redirect("account")


@_members_only
def change_email(request: HttpRequest, account: Account) -> HttpResponse:
    initial = {"email": account.email}
    form = forms.ChangeEmailForm(request, account, initial=initial, **_posted(request))
    if not form.is_valid():
        return _form_page(request, "email", form)
    account.email = form.cleaned_data["email"]
    account.save(update_fields=["email"])
    if account.email:
        messages.info(request, _("Your e-mail address is saved."))
    else:
        messages.info(request, _("Your e-mail address is removed."))
    return redirect("account")


@_members_only
def delete(request: HttpRequest, account: Account) -> HttpResponse:
    form = forms.PasswordCheckForm(request, account, **_posted(request))
    if not form.is_valid():
        return _form_page(request, "delete", form)
    is_all_gone = deletion.delete_account(account)
    return say_goodbye(request, forget=account.tag, deleted=True, games_left=not is_all_gone)


@never_cache
def log_out(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    if account is None:
        return redirect("home")
    if request.method != "POST":
        return redirect("account")
    return say_goodbye(request, forget=account.tag)


def say_goodbye(request: HttpRequest, forget: str = "", **context: bool) -> HttpResponse:
    """Log out. The page's script removes all that the browser stores under the tag `forget`.

    Without a tag, moves that the server lacks stay in the browser until the next login.
    """
    auth.logout(request)
    return render(request, "paciencia/accounts/goodbye.html", {"tag": forget, **context})


@never_cache
@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "paciencia/accounts/privacy.html")
