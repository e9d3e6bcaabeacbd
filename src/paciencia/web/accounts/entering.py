"""The ways in: signing up, logging in, and a link by mail."""

from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm, PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse, reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from paciencia.web import guests
from paciencia.web.accounts import forms, joining, throttle
from paciencia.web.links import site_url
from paciencia.web.models import Account
from paciencia.web.owners import account_of


def form_page(
    request: HttpRequest, name: str, form: BaseForm, context: dict[str, Any] | None = None
) -> HttpResponse:
    template = f"paciencia/accounts/{name}.html"
    response = render(request, template, {"form": form, **(context or {})})
    for errors in form.errors.as_data().values():
        for error in errors:
            if error.code == throttle.TOO_MANY and error.params:
                response.status_code = 429
                response["Retry-After"] = error.params["seconds"]
    # The guest's cookie is also how the limits on logging in tell one browser from another.
    guests.welcome(request, response)
    return response


def posted(request: HttpRequest) -> dict[str, Any]:
    return {"data": request.POST} if request.method == "POST" else {}


def _enter(request: HttpRequest, account: Account, destination: str) -> HttpResponse:
    auth.login(request, account)
    if guest := guests.guest_of(request):
        joining.join(guest, account)
    # Not `redirect`, which takes a bare word, such as a visitor may send, for the name of a view.
    return HttpResponseRedirect(destination)


class LogIn(auth_views.LoginView):
    form_class = forms.LogInForm
    redirect_authenticated_user = True

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return _enter(self.request, form.get_user(), self.get_success_url())

    def render_to_response(self, context: dict[str, Any], **_: object) -> HttpResponse:
        context["sign_ups_open"] = settings.SIGN_UPS_OPEN
        return form_page(self.request, "log-in", context["form"], context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    # Django's login view knows which addresses are safe to go on to.
    onward = LogIn(request=request)
    context = {"next": onward.get_redirect_url()}
    if account_of(request):
        return HttpResponseRedirect(onward.get_success_url())
    if not settings.SIGN_UPS_OPEN:
        return render(request, "paciencia/accounts/closed.html", context, status=403)
    form = forms.SignUpForm(request, **posted(request))
    if form.is_valid() and (account := form.save()):
        return _enter(request, account, onward.get_success_url())
    return form_page(request, "sign-up", form, context)


class Forgotten(auth_views.PasswordResetView):
    form_class = forms.ForgottenForm
    subject_template_name = "paciencia/accounts/reset-subject.txt"
    email_template_name = "paciencia/accounts/reset-mail.txt"
    success_url = reverse_lazy("log-in")

    def dispatch(self, request: HttpRequest, *args: object, **kwargs: object) -> HttpResponseBase:
        if not settings.SENDS_MAIL:
            return render(request, "paciencia/accounts/no-mail.html")
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return {"request": self.request, **posted(self.request)}

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        self.extra_email_context = {"site_url": site_url(self.request)}
        messages.info(self.request, "If an account has that address, a link is on its way to it.")
        return super().form_valid(form)

    def render_to_response(self, context: dict[str, Any], **_: object) -> HttpResponse:
        return form_page(self.request, "forgotten", context["form"])


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def reset(request: HttpRequest, uidb64: str, token: str) -> HttpResponse:
    """Django's view moves the token to a session, a row for each time that the link is opened."""
    account = auth_views.PasswordResetConfirmView().get_user(uidb64)
    if not (isinstance(account, Account) and default_token_generator.check_token(account, token)):
        return render(request, "paciencia/accounts/reset.html")
    form = forms.ResetForm(account, **posted(request))
    if not form.is_valid():
        response = form_page(request, "reset", form)
        response["Referrer-Policy"] = "strict-origin"  # The token is in this page's address.
        return response
    messages.info(request, "Your password is changed, and you are logged in.")
    # Straight in: whoever holds the link need not wait out a limit on logging in.
    return _enter(request, form.save(), reverse("account"))
