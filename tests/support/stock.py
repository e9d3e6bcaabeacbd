"""A pool of deals that never runs low, for a site whose restocking is not under test.

Left to itself, a new site spends most of a minute filling its pool, and starts again with each
browser that takes deals from it.
"""

from functools import cache
from itertools import count, cycle, islice

from paciencia.coach import prove_deal
from paciencia.coach.grades import Grade
from paciencia.notation import write_move
from paciencia.rules import VARIANTS
from paciencia.solver.verdicts import Budget

DEALS_OF_A_GRADE = 10
"""In all, more than a browser can name as held."""

_TABLE = "paciencia_proveddeal"
_ON_SQLITE = f"CREATE TRIGGER stay_fresh BEFORE UPDATE ON {_TABLE} BEGIN SELECT RAISE(IGNORE); END"
_ON_POSTGRES = f"CREATE OR REPLACE RULE stay_fresh AS ON UPDATE TO {_TABLE} DO INSTEAD NOTHING"


@cache
def proved_deals(variant, shorten_for=0):
    """Numbers and winning lines. The numbers are as long as a random deal's."""
    quickly = Budget(seconds=0.05)
    proofs = (prove_deal(VARIANTS[variant], it, quickly, shorten_for) for it in count(10**19))
    found = islice(filter(None, proofs), len(Grade) * DEALS_OF_A_GRADE)
    return [(str(it.number), " ".join(map(write_move, it.line))) for it in found]


def fill_the_pool(site, deals_of=proved_deals):
    """To the server a grade is only a label, so these are given out in turn and not measured."""
    rows = [
        (variant, number, line, grade.value)
        for variant in VARIANTS
        for (number, line), grade in zip(deals_of(variant), cycle(Grade))
    ]
    site.query(_ON_POSTGRES if site.database else _ON_SQLITE)
    site.query(
        f"INSERT INTO {_TABLE} (variant, deal, line, grade, times_dealt) VALUES "
        + ", ".join(["(?, ?, ?, ?, 0)"] * len(rows)),
        *(value for row in rows for value in row),
    )
