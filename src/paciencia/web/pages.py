"""The pages. None of them writes to the database."""

from typing import Any

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from paciencia.deals import read_deal_number
from paciencia.errors import DealNumberError
from paciencia.rules import VARIANTS, UnknownVariantError, Variant, find_variant
from paciencia.web import guests, shelf
from paciencia.web.guests import Guest
from paciencia.web.models import ProvedDeal, StoredGame
from paciencia.web.schemas import Deal, SavedGame


@require_safe
@cache_control(no_cache=True)
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "paciencia/home.html", {"variants": list(VARIANTS.values())})


@require_safe
@cache_control(no_store=True)
def play(request: HttpRequest, variant: str) -> HttpResponse:
    try:
        chosen = find_variant(variant)
        number = read_deal_number(request.GET["deal"]) if "deal" in request.GET else None
    except UnknownVariantError as error:
        return _refuse(request, 404, str(error))
    except DealNumberError as error:
        return _refuse(request, 400, str(error))
    # The copy that the service worker keeps must hold nothing that is personal or goes stale.
    for_offline_use = "offline" in request.GET
    context = {
        "variant": chosen,
        "declaration": chosen.declaration(),
        "variants": list(VARIANTS.values()),
        "guide": f"paciencia/guides/{chosen.id}.html",
        "opening": None if for_offline_use else _opening(chosen, guests.guest_of(request), number),
    }
    response = render(request, "paciencia/play.html", context)
    if not for_offline_use:
        guests.welcome(request, response)
    return response


def _opening(variant: Variant, guest: Guest | None, number: int | None) -> dict[str, Any]:
    """All that the table may need first, sent with the page to save it two round trips."""
    games: list[StoredGame] = []
    if guest:
        latest_first = guest.games().filter(variant=variant.id).order_by("-played_at")
        games += latest_first[:1]
        if number:
            games += latest_first.filter(deal=str(number))[:1]
    deal = Deal.numbered(variant, number) if number else shelf.peek(variant, guest)
    return {
        "games": [SavedGame.of(game).model_dump() for game in dict.fromkeys(games)],
        "deal": deal.model_dump() if deal else None,
    }


@require_safe
@cache_control(no_store=True)
def health(request: HttpRequest) -> HttpResponse:
    try:
        ProvedDeal.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "The database does not answer."}, status=503)
    return JsonResponse({"status": "ok"})


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _refuse(request, 404, "There is nothing at this address.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _refuse(request, 400, "The server could not make sense of this request.")


def _refuse(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    return render(request, f"{status}.html", {"message": message}, status=status)
