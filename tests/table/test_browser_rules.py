"""The browser's rules and Game are a second copy of Python's. This holds the two equal."""

import json
import random
from pathlib import Path

import pytest

from paciencia.cards import has_copies
from paciencia.deals import deal
from paciencia.errors import IllegalMoveError
from paciencia.game import Game
from paciencia.notation import read_board, write_board, write_move
from paciencia.rules import DEAL, VARIANTS, Move
from tests.support.boards import board, run
from tests.table.boards import long_runs, turning_stock
from tests.trial.family import TRIAL
from tests.trial.scripts import serve_family
from tests.trial.test_core import MIDDLE

POSITIONS = Path(__file__).parents[1] / "data" / "positions.jsonl"

REPLAY = """async (text) => {
  const [declaration, games] = JSON.parse(text);
  const { Game } = await load("game/game");
  const { outcomeOf } = await load("game/choices");
  const { readBoard, writeBoard, writeMove } = await load("rules/notation");
  const { legalMoves, IllegalMoveError } = await load("rules/rules");
  const variant = await loadVariant(declaration);
  return JSON.stringify(games.map(([board, actions]) => {
    const game = new Game(readBoard(variant, board));
    return actions.map((action) => {
      try {
        game.act(action);
      } catch (error) {
        if (!(error instanceof IllegalMoveError)) throw error;
        return error.message;
      }
      const { position, moveCount, score, hasWon, helped } = game;
      const moves = [...legalMoves(position)].map(writeMove).sort();
      return [writeBoard(position), moves, outcomeOf(position), moveCount, score, hasWon, helped];
    });
  }));
}"""


def near_misses(position):
    """Moves whose ranks fit, which only a family's own rules may refuse."""
    sources = [it for it in position.variant.rules.sources if position.piles[it]]
    return [DEAL] + [
        Move(source, target, count)
        for source in sources
        for count, card in enumerate(position.piles[source][::-1][: 5 if source >= 0 else 1], 1)
        for target, onto in enumerate(position.columns)
        if not onto or onto[-1].rank == card.rank + 1
    ]


def any_action(game, chance):
    """Mostly a legal move, but often a near miss or nonsense, to compare the refusals."""
    position, roll = game.position, chance.random()
    if roll < 0.12:
        return chance.choices(["undo", "redo", "deal", "hint", "restart"], [9, 9, 4, 1, 0.3])[0]
    if roll < 0.2:
        return write_move(chance.choice(near_misses(position)))
    if roll < 0.27:
        source = chance.choice(["1", "w", "c1", "c2", "fh", "fs"])
        return f"{source}-{chance.choice(['f', 'c1', 'c4', '2', '3x2'])}"
    if roll < 0.5 or not position.legal_moves():
        source, target = (chance.randint(1, len(position.columns) + 1) for _ in range(2))
        return chance.choice(
            [f"{source}-f", *(f"{source}-{target}x{count}" for count in (1, 2, 3, 7))]
        )
    moves = position.legal_moves()
    homeward = [m for m in moves if position.play(m).foundations > position.foundations]
    return write_move(chance.choice(homeward or moves))


def play_at_random(start, chance):
    game, actions, results = Game(start), [], []
    for _ in range(120):
        actions.append(any_action(game, chance))
        try:
            game.act(actions[-1])
        except IllegalMoveError as error:
            results.append(str(error))
            continue
        moves = sorted(map(write_move, game.position.legal_moves()))
        state = [game.position.ending, game.move_count, game.score, game.has_won, game.helped]
        results.append([write_board(game.position), moves, *state])
    return actions, results


def starts(variant):
    """Fresh deals, middle games, and endings that even random play wins."""
    if variant is TRIAL:
        ending = "Foundations: C-K D-K H-K S-J\nWaste: KS QS\n" + ":\n" * 7
        return [deal(TRIAL, 1), MIDDLE, read_board(TRIAL, ending)]
    known = [json.loads(line) for line in POSITIONS.read_text().splitlines()]
    middles = [read_board(variant, it["board"]) for it in known if it["variant"] == variant.id]
    suits = variant.rules.suits
    if not has_copies(suits):
        ending = board(variant.id, "KH QS JH", "KS QH", home="KC KD TH JS")
    else:
        home = " ".join(f"K{suit}" for suit in suits[1:])
        ending = board(variant.id, run(suits[0], low="2"), home=home)
    if variant.rules.family == "klondike":
        middles.append(turning_stock(variant.id))
    if variant.rules.family == "freecell":
        middles.append(long_runs())
    return [deal(variant, 1), deal(variant, 10**19), *middles[:5], ending]


@pytest.mark.parametrize("variant", [*VARIANTS.values(), TRIAL], ids=lambda it: it.id)
def test_random_games_go_the_same_way_in_both(blank, variant):
    chance = random.Random(variant.id)
    games = [(start, *play_at_random(start, chance)) for start in starts(variant)]
    scripts = [[write_board(start), actions] for start, actions, _ in games]

    serve_family(blank)
    seen = json.loads(blank.evaluate(REPLAY, json.dumps([variant.declaration(), scripts])))

    for (start, actions, expected), results in zip(games, seen, strict=True):
        for index, (python, browser) in enumerate(zip(expected, results, strict=True)):
            assert browser == python, f"{write_board(start)}{' '.join(actions[: index + 1])}"
    states = [result for game in seen for result in game if isinstance(result, list)]
    assert any(has_won for *_, has_won, _ in states), "No game reached a win."
