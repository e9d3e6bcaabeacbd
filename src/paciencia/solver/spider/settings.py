"""A Spider variant's weights, and the tables that are made from them."""

from typing import Final

from paciencia.rules import Variant
from paciencia.solver.codes import PAUSED
from paciencia.solver.family import Fitted
from paciencia.solver.job import Job, settings_of
from paciencia.solver.kernels import Array, Record, field, routine
from paciencia.solver.spider import scoring
from paciencia.solver.spider.fair import scoring as fair
from paciencia.solver.spider.fair.player import Player, fill_in
from paciencia.solver.spider.scoring import STAGES, Scoring

AIMS: Final = ("sure", "quick", "short")
"""What a beam's weights are fitted for: any line, a good one from a narrow beam, or few moves."""
SURE, QUICK, SHORT = range(len(AIMS))


class Aim(Record):
    scorings: Array[Scoring] = field(Scoring, STAGES)


class Settings(Record):
    player: Player = field(Player)
    weights: Array[scoring.Weights] = field(scoring.Weights, len(AIMS) * STAGES)
    fair_weights: Array[fair.Weights] = field(fair.Weights, 2 * STAGES)
    """For play at each stage, and then for getting ready to deal."""

    # `set_up` makes the rest, which is too large to send to a browser.
    aims: Array[Aim] = field(Aim, len(AIMS))
    fair_scorings: Array[Scoring] = field(Scoring, 2 * STAGES)


def make_settings(variant: Variant, fitted: Fitted) -> Settings:
    settings = Settings.new()
    fill_in(settings.player, len(set(variant.rules.suits)))
    for deals in range(STAGES):
        for index, aim in enumerate(AIMS):
            scoring.blend_into(settings.weights[STAGES * index + deals], fitted[aim], deals)
        for dealing in (0, 1):
            weights = settings.fair_weights[STAGES * dealing + deals]
            fair.blend_into(weights, fitted["fair"], deals, dealing)
    return settings


@routine
def set_up(job: Job) -> int:
    settings = settings_of(job, Settings)
    for index in range(len(settings.weights)):
        table = settings.aims[index // STAGES].scorings[index % STAGES]
        scoring.tabulate(table, settings.weights[index])
    for index in range(len(settings.fair_weights)):
        fair.tabulate(settings.fair_scorings[index], settings.fair_weights[index])
    return PAUSED
