"""What makes the site an app that can be installed and played with no network."""

import copy
import json
from functools import cache

import brotli
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import resolve, reverse
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from paciencia.rules import VARIANTS
from paciencia.web.languages import translate
from paciencia.web.release import SERVICE_WORKER, STATIC, release_id, solver_files, unnamed_files


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker sees only the addresses below its own."""
    return HttpResponse(_worker_source(), content_type="text/javascript; charset=utf-8")


@cache
def _worker_source() -> str:
    release = {
        "id": release_id(),
        "files": [static(name) for name in unnamed_files()],
        "solvers": {family: static(name) for family, name in solver_files().items()},
        "pages": reverse("offline-pages"),
        "fallback": reverse("offline"),
    }
    source = (STATIC / SERVICE_WORKER).read_text(encoding="utf-8")
    return f"self.RELEASE = {json.dumps(release)};\n{source}"


@require_safe
@cache_control(no_store=True)
def pages(request: HttpRequest) -> HttpResponse:
    """The pages that are kept from the first visit, by their paths.

    Tables differ little, so in one answer they compress to a quarter of their size apart. That
    takes Brotli, since gzip looks back less than the length of a page.
    """
    tables = (reverse("play", args=[variant]) for variant in VARIANTS)
    # The worker takes the language of the fallback for that of all, so it must be kept last.
    paths = (reverse("home"), *tables, reverse("offline"))
    response = JsonResponse({path: _offline_copy(request, path) for path in paths})
    if "br" in request.headers.get("Accept-Encoding", ""):
        response.content = brotli.compress(response.content, quality=7)
        response["Content-Encoding"] = "br"
    return response


def _offline_copy(request: HttpRequest, path: str) -> str:
    asking, page = copy.copy(request), resolve(path)
    asking.path = asking.path_info = path
    asking.GET = QueryDict("offline")
    response: HttpResponse = page.func(asking, **page.kwargs)
    return response.text


@require_safe
@cache_control(no_store=True)
def fallback(request: HttpRequest) -> HttpResponse:
    """Stands in for a page that cannot be shown with no network."""
    return render(request, "paciencia/offline.html")


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    def icon(name: str, size: int, purpose: str = "any") -> dict[str, str]:
        source = static(f"paciencia/art/{name}-{size}.png")
        return {"src": source, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}

    description = {
        "id": reverse("home"),
        "name": pgettext("the installed app", "Paciencia Solitaire"),
        "short_name": "Paciencia",
        "description": _("Solitaire with deals that are proved winnable."),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": "#14503a",
        "background_color": "#f7f2e8",
        "icons": [icon("icon", 192), icon("icon", 512), icon("icon-maskable", 512, "maskable")],
        "shortcuts": [
            {"name": translate(variant.title), "url": reverse("play", args=[variant.id])}
            for variant in VARIANTS.values()
        ],
    }
    return JsonResponse(description, content_type="application/manifest+json")
