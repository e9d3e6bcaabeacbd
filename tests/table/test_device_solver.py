"""The coach's questions, put to the shipped solver in a page that has no table and no server."""

import pytest

from paciencia.deals import deal
from paciencia.notation import read_move, read_moves, write_board
from paciencia.rules import VARIANTS, positions_along, wins
from tests.coach.lost_games import LOST_GAMES, opened
from tests.support.device import ask_device
from tests.table.boards import fork


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, marks=[pytest.mark.slow] * (index > 1), id=str(index))
        for index, case in enumerate(LOST_GAMES)
    ],
)
def test_the_losing_move_of_each_recorded_game_is_found(blank, case):
    start, moves = opened(case)
    found, last = ask_device(blank, "findLoss", start, moves), case["last_winnable"]
    assert (found["lastWinnable"], found["firstLost"]) == (last, last + 1)
    assert wins(start, [*moves[:last], *map(read_move, found["line"])])


def test_a_game_that_is_not_lost_or_never_could_be_won_has_no_losing_move(blank):
    found = ask_device(blank, "findLoss", fork(), read_moves("4-f"))
    assert (found["lastWinnable"], found["firstLost"]) == (1, None)
    doomed = deal(VARIANTS["spanish-patience"], 2662)
    found = ask_device(blank, "findLoss", doomed, doomed.legal_moves()[:1])
    assert found == {"lastWinnable": None, "firstLost": 0, "line": []}


def test_the_warning_tells_apart_two_moves_of_twin_cards(blank):
    moves = read_moves("deal deal 8-3 7-9 1-3 deal 6-1 deal")
    position = positions_along(deal(VARIANTS["spider-1"], 3), moves)[-1]
    verdicts = ask_device(blank, "judge", position, position.legal_moves())
    assert (verdicts["5-3"], verdicts["8-3"]) == ("unwinnable", "winnable")


def with_solver(blank, position, body):
    """Runs a function's body that has `position`, `solve` and `planFairly`."""
    return blank.evaluate(
        f"""async ([declaration, board]) => {{
          const [{{ solve, planFairly }}, {{ readBoard }}] =
            await Promise.all(["solver/index", "rules/notation"].map(load));
          const position = readBoard(await loadVariant(declaration), board);
          {body}
        }}""",
        [position.variant.declaration(), write_board(position)],
    )


def test_a_search_that_can_wait_gives_way_to_a_new_deal_and_is_answered_after_it(blank):
    order = with_solver(
        blank,
        deal(VARIANTS["freecell"], 1),
        """const order = [];
        const ask = (name, options) =>
          solve(position, options).then(({ verdict }) => order.push(`${name} ${verdict}`));
        const underWay = ask("warning", { canWait: true, shortenFor: 0.3 });
        const queued = ask("outlook", { canWait: true });
        await new Promise((resolve) => setTimeout(resolve, 50));
        await Promise.all([underWay, queued, ask("deal", {})]);
        return order;""",
    )
    assert order == ["deal winnable", "warning winnable", "outlook winnable"]


def test_a_failure_of_the_kernels_is_worded_for_the_player(blank):
    # A game that hides nothing has no kernel for this.
    body = "return planFairly(position).catch((error) => error.message);"
    assert with_solver(blank, fork(), body) == "The solver has failed on this position."
