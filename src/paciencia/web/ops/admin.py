"""Django's admin, cut down to one job: renaming or deleting an account with an abusive name."""

import logging
from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_noop

from paciencia.web import names
from paciencia.web.accounts import deletion
from paciencia.web.accounts.forms import available_name
from paciencia.web.accounts.views import say_goodbye
from paciencia.web.http.errors import refuse
from paciencia.web.models import Account
from paciencia.web.players.owners import account_of

logger = logging.getLogger(__name__)


class Site(admin.AdminSite):
    """It takes no passwords itself, so that the site's rate limits have no way round them."""

    site_header = site_title = "Paciencia admin"
    enable_nav_sidebar = False
    final_catch_all_view = False

    def login(self, request: HttpRequest, extra_context: object = None) -> HttpResponse:
        if account_of(request) is None:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        if not self.has_permission(request):
            return refuse(request, 403, gettext_noop("The admin is for whoever runs this site."))
        return redirect("admin:index")

    def index(self, request: HttpRequest, extra_context: object = None) -> Any:  # noqa: ANN401
        return redirect("admin:paciencia_account_changelist")

    def logout(self, request: HttpRequest, extra_context: object = None) -> Any:  # noqa: ANN401
        return say_goodbye(request) if request.method == "POST" else redirect("account")

    def password_change(self, request: HttpRequest, extra_context: object = None) -> Any:  # noqa: ANN401
        return redirect("change-password")


class RenameForm(forms.ModelForm):  # type: ignore[type-arg]
    name = forms.CharField(
        max_length=100,
        help_text="The player stays logged in, and must use the new name from then on.",
    )

    def clean_name(self) -> str:
        return available_name(self.cleaned_data["name"], self.instance)


class Accounts(admin.ModelAdmin):  # type: ignore[type-arg]
    form = RenameForm
    fields = ("name",)
    list_display = ("name", "last_login", "is_staff")
    search_fields = ("name",)
    ordering = ("-pk",)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Account], search_term: str
    ) -> tuple[QuerySet[Account], bool]:
        """An abusive name is often spelled in look-alikes, which nobody could type."""
        alike = Q(name_key__contains=names.key(search_term))
        return queryset.filter(alike | Q(name_shape__contains=names.shape(search_term))), False

    def lookup_allowed(self, lookup: str, value: str, request: object = None) -> bool:
        """Else `?email__startswith=a` would spell out what the list does not show."""
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(
        self, request: HttpRequest, obj: Account, form: RenameForm, change: bool
    ) -> None:
        obj.rename(obj.name)
        obj.save(update_fields=["name", "name_key", "name_shape"])

    def get_deleted_objects(
        self, objs: Iterable[Any], request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Django would list every row."""
        (account,) = objs
        counts = {"games": account.player.games.count(), "Daily results": account.results.count()}
        return [account.name], counts, set(), []

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:  # noqa: ANN401
        """Django's runs in one transaction, which would keep everybody else from the database."""
        return self._delete_view(request, object_id, extra_context)  # type: ignore[attr-defined]

    def delete_model(self, request: HttpRequest, obj: Account) -> None:
        deletion.delete_account(obj)

    # Django's own record of these would keep a name in the database after its account has gone.
    def log_change(self, request: HttpRequest, obj: Account, message: object) -> Any:  # noqa: ANN401
        logger.info("%s renamed account %d.", request.user, obj.pk)

    def log_deletions(self, request: HttpRequest, queryset: Iterable[Account]) -> Any:  # noqa: ANN401
        for account in queryset:
            logger.info("%s deleted account %d.", request.user, account.pk)


site = Site()
site.disable_action("delete_selected")
site.register(Account, Accounts)
