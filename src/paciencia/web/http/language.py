"""Which language a request is answered in. The address is the same for all of them."""

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from paciencia.web.http.middleware import Handler
from paciencia.web.languages import accepted_languages, browsers_language, first_offered
from paciencia.web.players.owners import account_of


def in_players_language(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        language = request.LANGUAGE_CODE = _language_of(request)
        with translation.override(language):
            response = get_response(request)
        response["Content-Language"] = language
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware


def _language_of(request: HttpRequest) -> str:
    # A page names its own language to the API, whatever has been picked in another tab since.
    if request.path.startswith("/api/"):
        return first_offered(*accepted_languages(request))
    # Asking for the account also makes the response vary by its cookies.
    account = account_of(request)
    return first_offered(
        request.GET.get("lang"),  # For one page only: search engines and the service worker use it.
        account and account.settings.get("language"),
        browsers_language(request),
    )
