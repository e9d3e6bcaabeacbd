"""Proved deals, graded and kept ready in the database, so that Winnable never waits.

Fresh deals go first. When players take them faster than the solver proves them, a deal goes
to several players, but never to one who has played it.
"""

import contextlib
import random
from collections import Counter
from collections.abc import Collection
from functools import partial
from typing import Final

from django.db import OperationalError, transaction
from django.db.models import Count

from paciencia.coach.grades import Grade, grades_in
from paciencia.coach.winnable import WinnableDeal, prove_graded_deal
from paciencia.deals import random_deal_number
from paciencia.notation import write_move
from paciencia.pool import ProcessPool, WorkerError
from paciencia.rules import VARIANTS, Variant
from paciencia.web import limits, services
from paciencia.web.db import raw_sql
from paciencia.web.models import ProvedDeal
from paciencia.web.players.owners import OWNED, Owner, identity
from paciencia.web.schemas import Deal

# Both are of each grade of each variant.
FRESH_DEALS: Final = 6
DEALS_KEPT: Final = 100

_UNPLAYED: Final = (
    f"variant = %s AND NOT EXISTS (SELECT 1 FROM paciencia_game game WHERE {OWNED}"
    " AND game.variant = paciencia_proveddeal.variant AND game.deal = paciencia_proveddeal.deal)"
)
_OF_GRADE: Final = "grade = coalesce(%s, grade)"
_COUNT_AS_DEALT: Final = "UPDATE paciencia_proveddeal SET times_dealt = times_dealt + 1 WHERE"
_freshest: Final = raw_sql.Lookup(
    ProvedDeal, f"{_UNPLAYED} AND {_OF_GRADE} ORDER BY times_dealt, id LIMIT %s"
)
_any: Final = raw_sql.Lookup(ProvedDeal, f"{_UNPLAYED} ORDER BY random() LIMIT 1")
_by_number: Final = raw_sql.Lookup(ProvedDeal, "variant = %s AND deal = %s LIMIT 1")


def take(
    variant: Variant,
    owner: Owner | None,
    count: int,
    held: Collection[str],
    grade: str | None = None,
) -> list[Deal]:
    """Up to `count` deals, other than those with the numbers in `held`."""
    candidates = _freshest.all(variant.id, *identity(owner), grade, count + len(held))
    taken = [proved for proved in candidates if proved.deal not in held][:count]
    # The counts only steer restocking, so a database that cannot be written still deals.
    with contextlib.suppress(OperationalError):
        if taken:
            keys = ", ".join(["%s"] * len(taken))
            raw_sql.execute(f"{_COUNT_AS_DEALT} id IN ({keys})", *(proved.pk for proved in taken))
        if len(taken) < count:
            # This player has been through the lot, so none of the fresh ones may block a restock.
            fresh = f"times_dealt = 0 AND variant = %s AND {_OF_GRADE}"
            raw_sql.execute(f"{_COUNT_AS_DEALT} {fresh}", variant.id, grade)
    transaction.on_commit(services.current().scheduler.wake)
    return [_present(variant, proved) for proved in taken]


def peek(variant: Variant, owner: Owner | None) -> Deal | None:
    """Any one deal, for a page view, which must write nothing."""
    proved = _any.first(variant.id, *identity(owner))
    return _present(variant, proved) if proved else None


def find(variant: Variant, number: str) -> ProvedDeal | None:
    return _by_number.first(variant.id, number)


def put(variant: Variant, proved: WinnableDeal) -> None:
    line = " ".join(write_move(move) for move in proved.line)
    kind = {"variant": variant.id, "grade": proved.grade or ""}
    ProvedDeal.objects.create(deal=str(proved.number), line=line, **kind)
    newest_first = ProvedDeal.objects.filter(**kind).order_by("-pk")
    surplus = list(newest_first.values_list("pk", flat=True)[DEALS_KEPT:])
    ProvedDeal.objects.filter(pk__in=surplus).delete()


def shortages() -> list[tuple[Variant, set[Grade]]]:
    """Each variant that lacks fresh deals, with the grades that it lacks, the neediest first."""
    rows = ProvedDeal.objects.filter(times_dealt=0).values_list("variant", "grade")
    fresh = Counter(
        {(variant, grade): count for variant, grade, count in rows.annotate(Count("pk"))}
    )

    def supply(variant: Variant) -> tuple[int, int, float]:
        counts = [fresh[variant.id, grade] for grade in grades_in(variant)]
        # By the sum, a first start gives every variant a deal before any gets its second. Ties
        # go by chance, or a variant that is always out would starve those after it.
        return min(counts), sum(counts), random.random()

    compiling = services.current().compiler.pending
    ready = [it for it in VARIANTS.values() if it.rules.family not in compiling]
    return [
        (variant, lacking)
        for variant in sorted(ready, key=supply)
        if (lacking := {it for it in grades_in(variant) if fresh[variant.id, it] < FRESH_DEALS})
    ]


def restock(workers: ProcessPool) -> bool:
    """Try one shuffle for the variant that needs it most. False if none could be tried."""
    for variant, grades in shortages():
        job = partial(prove_graded_deal, variant, random_deal_number(), grades)
        try:
            proved = workers.submit(job).result()
        except WorkerError:
            continue  # The pool has logged why. A variant that always fails stays the neediest.
        if proved and len(proved.line) <= limits.MOVES_PER_LINE:
            put(variant, proved)
        return True
    return False


def _present(variant: Variant, proved: ProvedDeal) -> Deal:
    dealt = Deal.numbered(variant, int(proved.deal), proved.line.split())
    return dealt.model_copy(update={"grade": proved.grade or None})
