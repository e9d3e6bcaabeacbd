"""`paciencia review`."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from typing import Final

import click

from paciencia import coach
from paciencia.cli.compiling import prepare_solver
from paciencia.cli.parameters import (
    FILE,
    SECONDS,
    VARIANT_HELP,
    BadInput,
    deal_option,
    examples,
    variant_argument,
)
from paciencia.cli.reading import game_in
from paciencia.coach import Detour, Review, Slip, TurningPoint
from paciencia.display import describe
from paciencia.notation import write_move
from paciencia.rules import FOUNDATION, Move, Position, Variant, positions_along
from paciencia.rules.unknown import count_unknown
from paciencia.solver.verdicts import Budget, Verdict

_PER_ROW: Final = 10
_DETOURS_IN_FULL: Final = 3
_NO_NUMBER: Final = {Verdict.UNWINNABLE: "x", Verdict.UNKNOWN: "?"}


@click.command(
    epilog=examples("review bakers-dozen board.txt moves.txt", "review spider-2 --deal 7 moves.txt")
    + VARIANT_HELP
)
@variant_argument
@click.argument("files", nargs=-1, type=FILE, metavar="[BOARD_FILE] MOVES_FILE")
@deal_option
@click.option(
    "--seconds",
    type=SECONDS,
    default="10",
    show_default=True,
    help="The most CPU time for the whole game. More also finds shorter wins.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the review as one line of JSON.")
def review(
    variant: Variant, files: tuple[str, ...], number: int | None, seconds: float, as_json: bool
) -> None:
    """Show where a game was lost, and what was better.

    Also shows the moves that gained nothing, and how near a win was after each move. Either file
    may be - for standard input.
    """
    start, moves = game_in(variant, files, number, as_json=as_json)
    if count_unknown(start):
        raise BadInput("A review needs every card to be known. Try advise or solve on this board.")
    prepare_solver(variant)
    found = coach.review(start, moves, Budget(seconds))
    click.echo(json.dumps(_as_json(found)) if as_json else _in_words(found, start, moves))


def _as_json(found: Review) -> dict[str, object]:
    return {
        "verdict": found.verdict,
        "played": len(found.timeline) - 1,
        "par": found.par,
        "last_winnable": found.last_winnable,
        "first_lost": found.first_lost,
        "turning_points": [
            {
                "at": point.at,
                "slip": point.slip,
                "move": write_move(point.move),
                "cost": point.cost,
                "reason": point.reason,
                "line": [write_move(move) for move in point.line],
            }
            for point in found.turning_points
        ],
        "detours": [
            {
                "at": detour.at,
                "until": detour.until,
                "cost": detour.cost,
                "reason": detour.reason,
                "line": [write_move(move) for move in detour.line],
            }
            for detour in found.detours
        ],
        "timeline": [moment._asdict() for moment in found.timeline],
    }


def _in_words(found: Review, start: Position, moves: Sequence[Move]) -> str:
    positions = positions_along(start, moves)
    par = f" Par is {found.par}." if found.par else ""
    # A costly move lies within a detour, which says more.
    losses = [point for point in found.turning_points if point.slip is not Slip.COSTLY]
    detours = sorted(found.detours, key=lambda detour: -detour.cost)
    paragraphs = [
        textwrap.fill(_outcome(found) + par, 80),
        *(_loss(point, positions[point.at]) for point in losses),
        *(
            _detour(detour, positions[detour.at], moves[detour.at], nth < _DETOURS_IN_FULL)
            for nth, detour in enumerate(detours)
        ),
        "\n".join(_timeline(found)),
    ]
    return "\n\n".join(paragraphs)


def _outcome(found: Review) -> str:
    played, won, lost = len(found.timeline) - 1, found.last_winnable, found.first_lost
    if won == played:
        left = found.timeline[-1].moves_left
        if left:
            return f"Still winnable after {_moves(played)}, in {left} more."
        return f"Won in {_moves(played)}."
    if lost == 0:
        return "This board could never be won."
    if won is not None and lost == won + 1:
        return f"Lost at move {lost} of {played}."
    sentences = [
        "" if won is None else f"Winnable after {_moves(won)}.",
        "" if lost is None else f"Lost after {_moves(lost)}.",
        "Could not tell about the rest." if (won, lost) != (None, None) else "Could not tell.",
        "A larger --seconds may settle it.",
    ]
    return " ".join(filter(None, sentences))


def _moves(count: int) -> str:
    return f"{count} move{'' if count == 1 else 's'}"


def _loss(point: TurningPoint, position: Position) -> str:
    what = "lost the game" if point.slip is Slip.LOSING else "may have lost the game"
    rows = _better_move(position, point.move, point)
    return "\n".join([f"Move {point.at + 1} {what}.", *rows, _win(point.line)])


def _detour(detour: Detour, position: Position, played: Move, with_win: bool) -> str:
    first, last = detour.at + 1, detour.until
    which = f"Move {first}" if first == last else f"Moves {first} to {last}"
    rows = [f"{which} gained nothing, at a cost of {_moves(detour.cost)}."]
    rows += _better_move(position, played, detour)
    return "\n".join([*rows, _win(detour.line)] if with_win else rows)


def _better_move(position: Position, played: Move, advice: TurningPoint | Detour) -> Iterator[str]:
    better = advice.line[0]
    for label, move in ("Played", played), ("Better", better):
        yield f"  {label}  {write_move(move):<8} {describe(position, move)}"
    # Going home speaks for itself.
    if advice.reason and better.target != FOUNDATION:
        yield f"{'':19}It {advice.reason}."


def _win(line: Sequence[Move]) -> str:
    wrapped = textwrap.wrap(" ".join(map(write_move, line)), 70, break_on_hyphens=False)
    return "  A win   " + f"\n{'':10}".join(wrapped)


def _timeline(found: Review) -> Iterator[str]:
    yield "After   Moves left in the best known win (x: cannot be won, ?: could not tell)"
    cells = [_NO_NUMBER.get(moment.verdict, moment.moves_left) for moment in found.timeline]
    for first in range(0, len(cells), _PER_ROW):
        yield f"{first:>5} " + "".join(f"{cell:>5}" for cell in cells[first : first + _PER_ROW])
