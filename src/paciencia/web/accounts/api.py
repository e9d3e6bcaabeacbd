"""The API for an account's settings."""

from django.db import transaction
from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError

from paciencia.web import limits
from paciencia.web.models import Account
from paciencia.web.players.owners import logged_in
from paciencia.web.schemas import REFUSALS, Detail, Settings

router = Router()


@router.post("/settings", response={200: Settings, REFUSALS: Detail})
def change_settings(request: HttpRequest, changes: Settings) -> Settings:
    """Needs a login. Settings that are not named stay as they are."""
    with transaction.atomic():
        account = Account.objects.select_for_update().get(pk=logged_in(request).pk)
        account.settings |= changes.settings
        if len(account.settings) > limits.SETTINGS_PER_ACCOUNT:
            raise HttpError(422, f"There may be at most {limits.SETTINGS_PER_ACCOUNT} settings.")
        account.save(update_fields=["settings"])
    return Settings(settings=account.settings)
