"""What a member can do with their account."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from paciencia.web.accounts import forms
from paciencia.web.accounts.entering import form_page, posted
from paciencia.web.models import Account
from paciencia.web.owners import account_of


def _for_members(
    view: Callable[[HttpRequest, Account], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    @wraps(view)
    @never_cache
    @require_http_methods(["GET", "HEAD", "POST"])
    def guarded(request: HttpRequest) -> HttpResponse:
        account = account_of(request)
        return view(request, account) if account else redirect_to_login(request.path)

    return guarded


@_for_members
def overview(request: HttpRequest, account: Account) -> HttpResponse:
    return render(request, "paciencia/accounts/account.html", {"sends_mail": settings.SENDS_MAIL})


@_for_members
def change_password(request: HttpRequest, account: Account) -> HttpResponse:
    form = forms.ChangePasswordForm(request, account, **posted(request))
    if not form.is_valid():
        return form_page(request, "password", form)
    account.set_password(form.cleaned_data["new_password"])
    account.save(update_fields=["password"])
    auth.update_session_auth_hash(request, account)
    messages.info(request, "Your password is changed, and your other browsers are logged out.")
    return redirect("account")


@_for_members
def change_email(request: HttpRequest, account: Account) -> HttpResponse:
    initial = {"email": account.email}
    form = forms.ChangeEmailForm(request, account, initial=initial, **posted(request))
    if not form.is_valid():
        return form_page(request, "email", form)
    account.email = form.cleaned_data["email"]
    account.save(update_fields=["email"])
    messages.info(request, f"Your e-mail address is {'saved' if account.email else 'removed'}.")
    return redirect("account")


@_for_members
def delete(request: HttpRequest, account: Account) -> HttpResponse:
    form = forms.PasswordCheckForm(request, account, **posted(request))
    if not form.is_valid():
        return form_page(request, "delete", form)
    account.player.delete()
    return _part(request, account, deleted=True)


@never_cache
def log_out(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    if account is None:
        return redirect("home")
    return _part(request, account) if request.method == "POST" else redirect("account")


def _part(request: HttpRequest, account: Account, deleted: bool = False) -> HttpResponse:
    """The page's script removes whatever the browser has filed under the tag."""
    auth.logout(request)
    context = {"tag": account.tag, "deleted": deleted}
    return render(request, "paciencia/accounts/goodbye.html", context)


@never_cache
@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "paciencia/accounts/privacy.html")
