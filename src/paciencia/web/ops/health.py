"""`/healthz`, for a load balancer or a monitor."""

from django.db import Error, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from paciencia.web import services
from paciencia.web.models import Attempt


@require_safe
@cache_control(no_store=True)
def report(request: HttpRequest) -> HttpResponse:
    problem = _database_problem()
    if not (problem or services.current().workers.alive):
        problem = "No solver process is running."
    return JsonResponse({"status": problem or "ok"}, status=503 if problem else 200)


def _database_problem() -> str | None:
    try:
        Attempt.objects.exists()
    except Error:
        return "The database does not answer."
    try:
        # Only a commit shows that the disk has room. This one leaves no row behind.
        with transaction.atomic():
            Attempt.objects.create(key="health", expires_at=timezone.now()).delete()
    except Error:
        return "The database cannot be written. Its disk may be full."
    return None
