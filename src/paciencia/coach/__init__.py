"""Help for a player, built on the solver. Numba is loaded only once a search is run."""

from paciencia.coach.detours import Detour
from paciencia.coach.hints import Hint, find_hint
from paciencia.coach.losses import TakeBack, take_back
from paciencia.coach.reasons import explain
from paciencia.coach.reviews import Moment, Review, Slip, TurningPoint, review
from paciencia.coach.winnable import WinnableDeal, prove_deal

__all__ = [
    "Detour",
    "Hint",
    "Moment",
    "Review",
    "Slip",
    "TakeBack",
    "TurningPoint",
    "WinnableDeal",
    "explain",
    "find_hint",
    "prove_deal",
    "review",
    "take_back",
]
