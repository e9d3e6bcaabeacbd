"""`/healthz`, for a load balancer or a monitor."""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from paciencia.web import solving
from paciencia.web.models import ProvedDeal


@require_safe
@cache_control(no_store=True)
def report(request: HttpRequest) -> HttpResponse:
    try:
        ProvedDeal.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "The database does not answer."}, status=503)
    if not solving.workers.alive:
        return JsonResponse({"status": "No solver process is running."}, status=503)
    return JsonResponse({"status": "ok"})
