"""Proved deals, kept ready in the database so that Winnable never waits for a search.

Fresh deals go first. When players take them faster than the solver proves them, a deal goes
to several players, but never to one who has played it.
"""

import random
from collections.abc import Collection
from functools import partial
from typing import Final

from django.db.models import Count, Exists, F, OuterRef, QuerySet

from paciencia.coach import WinnableDeal, prove_deal
from paciencia.deals import random_deal_number
from paciencia.notation import write_move
from paciencia.rules import VARIANTS, Variant
from paciencia.web import chores, limits
from paciencia.web.models import ProvedDeal
from paciencia.web.owners import Owner
from paciencia.web.schemas import Deal
from paciencia.web.workers import Workers

FRESH_DEALS: Final = 12
DEALS_KEPT: Final = 200


def take(
    variant: Variant,
    owner: Owner | None,
    count: int,
    held: Collection[str],
    grade: str | None = None,
) -> list[Deal]:
    """Up to `count` deals, other than those with the numbers in `held`."""
    candidates = _unplayed(variant, owner).exclude(deal__in=held)
    if grade:
        candidates = candidates.filter(grade=grade)
    taken = list(candidates.order_by("times_dealt", "pk")[:count])
    rows = ProvedDeal.objects.filter(pk__in=[proved.pk for proved in taken])
    rows.update(times_dealt=F("times_dealt") + 1)
    if len(taken) < count:
        # This player has been through the lot, so none of the fresh ones may block a restock.
        ProvedDeal.objects.filter(variant=variant.id, times_dealt=0).update(times_dealt=1)
    chores.wake()
    return [_present(variant, proved) for proved in taken]


def peek(variant: Variant, owner: Owner | None) -> Deal | None:
    """Any one deal, for a page view, which must write nothing."""
    candidates = _unplayed(variant, owner)
    keys = list(candidates.values_list("pk", flat=True))
    proved = candidates.filter(pk=random.choice(keys)).first() if keys else None
    return _present(variant, proved) if proved else None


def put(variant: Variant, proved: WinnableDeal) -> None:
    line = " ".join(write_move(move) for move in proved.line)
    ProvedDeal.objects.create(variant=variant.id, deal=str(proved.number), line=line)
    newest_first = ProvedDeal.objects.filter(variant=variant.id).order_by("-pk")
    surplus = list(newest_first.values_list("pk", flat=True)[DEALS_KEPT:])
    ProvedDeal.objects.filter(pk__in=surplus).delete()


def shortest_of_stock() -> Variant | None:
    """The variant with the fewest fresh deals, unless all have enough."""
    rows = ProvedDeal.objects.filter(times_dealt=0).values_list("variant").annotate(Count("pk"))
    fresh = dict.fromkeys(VARIANTS, 0) | dict(rows)
    # Ties go by chance, or a variant that is always out would starve those after it.
    lowest = min(VARIANTS, key=lambda it: (fresh[it], random.random()))
    return VARIANTS[lowest] if fresh[lowest] < FRESH_DEALS else None


def restock(workers: Workers) -> bool:
    """Try one shuffle for the variant that needs it most. False if none does."""
    variant = shortest_of_stock()
    if variant is None:
        return False
    proved = workers.submit(partial(prove_deal, variant, random_deal_number())).result()
    if proved and len(proved.line) <= limits.MOVES_PER_LINE:
        put(variant, proved)
    return True


def _unplayed(variant: Variant, owner: Owner | None) -> QuerySet[ProvedDeal]:
    deals = ProvedDeal.objects.filter(variant=variant.id)
    if owner is None:
        return deals
    return deals.filter(~Exists(owner.games().filter(variant=variant.id, deal=OuterRef("deal"))))


def _present(variant: Variant, proved: ProvedDeal) -> Deal:
    return Deal.numbered(variant, int(proved.deal), proved.line.split())
