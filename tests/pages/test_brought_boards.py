"""The logic behind Solve my board and Play along. None of this opens a page."""

import json

import pytest

from paciencia.deals import deal
from paciencia.notation import read_board, write_board
from paciencia.rules import VARIANTS
from paciencia.rules.unknown import as_seen, every_arrangement
from tests.support.lines import wins

MODULES = (
    "rules/notation boards/draft boards/check boards/unknown boards/judge boards/along/game"
    " boards/along/advice coach/solver"
)


def spider(*columns, stock="", home=7):
    lines = ["Foundations:" + " C-K" * home, *([f"Stock: {stock}"] if stock else [])]
    lines += [f": {it}".strip() for it in columns] + [":"] * (10 - len(columns))
    return "\n".join(lines) + "\n"


def seen(variant, number=1):
    return write_board(as_seen(deal(VARIANTS[variant], number)))


LAST_SUIT = spider("<??> <??> <??> 4C", "KC QC JC TC 9C 8C 7C 6C 5C")


@pytest.fixture
def run(blank):
    """Runs a function's body that has `variant`, `given` and all that `MODULES` export."""
    return lambda variant, body, given=None: blank.evaluate(
        f"""async (text) => {{
          const [declaration, given] = JSON.parse(text);
          const variant = await loadVariant(declaration);
          const {{ readBoard, writeBoard, readMove, writeMove, Drafting, newDealOf, readIfValid,
            arrangementsOf, judge, OutsideGame, advise, Solver }} =
            Object.assign({{}}, ...(await Promise.all("{MODULES}".split(" ").map(load))));
          const inquiry = {{ signal: new AbortController().signal }};
          const start = () => new OutsideGame(readBoard(variant, given));
          const moves = (text) => text.split(" ").map(readMove);
          const name = (game, face) => game.name(game.toName[0].card, face)?.game;
          {body}
        }}""",
        json.dumps([VARIANTS[variant].declaration(), given]),
    )


@pytest.fixture
def pick(run):
    """A step is a card, a section to go to, + or - for a face-down card, or a change of options."""
    body = """const drafting = new Drafting(newDealOf(variant));
      let draft = drafting.empty();
      for (const step of given) {
        if (typeof step === "number") draft = { ...draft, at: step };
        else if (typeof step === "object") draft = drafting.with(draft, step);
        else if ("+-".includes(step)) draft = drafting.hide(draft, step === "+" ? 1 : -1);
        else draft = drafting.add(draft, step);
      }
      try { return drafting.write(draft); } catch ({ message }) { return message; }"""
    return lambda variant, *steps: run(variant, body, steps)


def tops(position):
    return [str(column[-1]) for column in position.columns]


def heights(variant, board):
    return [*map(len, read_board(VARIANTS[variant], board).columns)]


@pytest.mark.parametrize("variant", ["spider-4", "klondike-3"])
def test_a_new_deal_is_picked_by_its_top_cards_alone(pick, variant):
    steps = tops(deal(VARIANTS[variant], 1))
    assert pick(variant, {"isLongFirst": False}, *steps) == seen(variant)


def test_spider_s_long_columns_are_the_first_four_unless_the_player_says_otherwise(pick):
    new = deal(VARIANTS["spider-4"], 1)
    assert heights("spider-4", pick("spider-4", *tops(new))) == [6] * 4 + [5] * 6
    assert pick("spider-4", *tops(new), {"isLongFirst": False}) == seen("spider-4")

    every_card = [str(card) for pile in (*new.columns, new.stock) for card in pile]
    known = pick("spider-4", {"knowsHidden": True}, *every_card, {"isLongFirst": False})
    assert read_board(new.variant, known).columns == new.columns


def test_a_game_under_way_is_picked_with_its_waste_and_foundations(pick):
    columns = [0, "9H", "8S", 1, "-", 2, "KC", 3, "4D", 4, "5D", 5, "6D", 6, "-", "7D"]
    board = pick("klondike-3", {"isFresh": False}, *columns, 8, "+", "QS", 9, "2H", "3H", "AC")
    lines = board.splitlines()
    assert lines[0] == "Foundations: C-A D-0 H-3 S-0"
    assert lines[1:5] == ["Stock:" + " ??" * 20, "Waste: ?? QS", ": 9H 8S", ":"]
    assert read_board(VARIANTS["klondike-3"], board).face_down == (0, 0, 2, 3, 4, 5, 5)


def test_a_miscount_is_named_and_never_becomes_another_board(pick):
    new = tops(deal(VARIANTS["spider-4"], 1))
    assert pick("spider-4", *new[:-1]) == "Column 10 needs its top card."
    assert "49 cards for the stock, which is dealt in rows of 10" in pick("spider-4", *new, "+")
    new = tops(deal(VARIANTS["klondike-1"], 1))
    assert "25 cards for the stock, which is too many" in pick("klondike-1", *new, "-")


def test_a_draft_of_the_last_release_opens_whole(run):
    piles = [{"faces": ["KC", "QH"], "down": 5}] + [{"faces": [], "down": 0}] * 14
    body = "return new Drafting(newDealOf(variant)).restore(given);"
    draft = run("spider-2", body, {"piles": piles, "at": 0})
    assert draft["piles"][:15] == piles
    assert (draft["knowsHidden"], draft["isLongFirst"]) == (True, False)


@pytest.mark.parametrize("variant", VARIANTS)
def test_with_no_server_only_true_boards_are_accepted(run, variant):
    whole = write_board(deal(VARIANTS[variant], 1))
    last = whole.split()[-1]
    good = [whole, seen(variant)]
    bad = ["", "hello", whole + ":\n", whole.replace(last, f"<{last}>"), f"{whole[:-1]} {last}\n"]
    bad += [whole.lower(), seen(variant).replace(last, f"{last} ??")]
    body = "return given.map((text) => readIfValid(variant, text) !== null);"
    assert run(variant, body, good + bad) == [True] * len(good) + [False] * len(bad)


def test_arrangements_are_all_there_are_when_few_and_a_sample_when_many(run):
    body = """const { boards, isComplete } = arrangementsOf(readBoard(variant, given));
      return [isComplete, boards.map(writeBoard)];"""
    twins = spider("<??> <??> <??> KC", "QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C", home=6)
    twins = twins.replace(":\n", ": KC QC JC TC 9C 8C 7C 6C 5C 4C 3C\n", 1)
    for board, count in ((LAST_SUIT, 6), (twins, 3)):
        expected = [*map(write_board, every_arrangement(read_board(VARIANTS["spider-1"], board)))]
        is_complete, found = run("spider-1", body, board)
        assert (is_complete, sorted(found), len(found)) == (True, sorted(expected), count)

    is_complete, sample = run("klondike-1", body, seen("klondike-1"))
    assert (is_complete, len(set(sample))) == (False, 50)
    hidden = {write_board(as_seen(read_board(VARIANTS["klondike-1"], it))) for it in sample}
    assert hidden == {seen("klondike-1")}


@pytest.mark.parametrize(
    ("board", "verdicts", "kind", "words"),
    [
        (LAST_SUIT, "w", "winnable", "can lie in 6 ways, and the solver won them all"),
        (LAST_SUIT, "l", "unwinnable", "proved them all lost"),
        (LAST_SUIT, "wwl", "unknown", "the solver won 4 of them. It proved 2 lost."),
        (LAST_SUIT, "lllll?", "unknown", "the solver won 0 of them. It proved 5 lost."),
        (seen("spider-1"), "w", "unknown", "The solver won 50 of 50 shuffles of the hidden cards."),
        (seen("spider-1"), "l", "unknown", "won 0 of 50 shuffles"),
    ],
    ids=["all won", "all lost", "mixed", "one undecided", "a sample won", "a sample lost"],
)
def test_a_verdict_is_certain_only_if_it_holds_of_every_arrangement(
    run, board, verdicts, kind, words
):
    body = """const [board, letters] = given, names = { w: "winnable", l: "unwinnable" };
      let asked = 0;
      const next = () => letters[asked++ % letters.length];
      const solve = async () => ({ verdict: names[next()] ?? "unknown" });
      return judge(readBoard(variant, board), { solve }, inquiry, () => {});"""
    outcome = run("spider-1", body, [board, verdicts])
    assert (outcome["kind"], words in outcome["grounds"]) == (kind, True)


def test_a_card_stays_known_after_undo_and_the_last_follows_from_the_others(run):
    body = """const asking = start().play(moves("1-2 1-3"));
      const first = name(asking, "3C"), second = name(first.play(moves("1-2")), "AC");
      return [asking.moves.length, name(asking, "KC") ?? null,
        writeBoard(first.backTo(0).position), writeBoard(second.backTo(0).position)];"""
    made, surplus, one_known, all_known = run("spider-1", body, LAST_SUIT)
    assert (made, surplus) == (1, None)
    assert ": <??> <??> <3C> 4C\n" in one_known
    assert ": <2C> <AC> <3C> 4C\n" in all_known


def test_a_correction_reaches_back_and_takes_back_only_what_no_longer_fits(run):
    body = """const asking = start().play(moves("1-2")), [{ card }] = asking.toName;
      const wrong = name(asking, "3C"), told = { ...card, rank: 3, suit: "C" };
      const corrected = (line) => wrong.play(moves(line)).name(told, "2C").game.moves.length;
      const { game, swapped } = wrong.name(told, "KC");
      return [corrected("1-3"), corrected("1-2"), swapped.rank, writeBoard(game.told)];"""
    fitting, unfitting, swapped, board = run("spider-1", body, LAST_SUIT)
    assert (fitting, unfitting, swapped) == (2, 1, 13)
    assert ": <??> <??> <KC> 4C\n: 3C QC JC" in board


@pytest.mark.parametrize(
    ("variant", "asked"),
    [
        ("spider-4", [[column, 1] for column in range(10)]),
        ("klondike-1", [["waste", 1]]),
        ("klondike-3", [["waste", 3], ["waste", 2], ["waste", 1]]),
    ],
)
def test_a_deal_asks_for_its_cards_from_left_to_right(run, variant, asked):
    body = "return start().play(moves('deal')).toName.map(({ pile, count }) => [pile, count]);"
    assert run(variant, body, seen(variant)) == asked


def test_a_dealt_ace_that_completes_a_suit_sends_it_home(run):
    run_to_two = "KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C"
    others = [f"{rank}C" for rank in "KQJT98765"]
    board = spider(f"<??> {run_to_two}", *others, stock="?? " * 19 + "??", home=4)
    board = board.replace(": 5C", ": 4C 4C 4C 3C 3C 3C 2C 2C 2C AC 5C")
    body = """const game = name(start().play(moves("deal")), "AC");
      return [game.position.columns[0].length, game.toName.length];"""
    assert run("spider-1", body, board) == [1, 10]


def test_a_suit_that_a_face_up_unknown_card_completes_goes_home(run):
    run_to_two = "KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C"
    body = "return (await judge(readBoard(variant, given), new Solver(), inquiry, () => {})).kind;"
    assert run("spider-1", body, spider(f"{run_to_two} ??")) == "won"

    board = spider(f"{run_to_two} ??", "<??> KC QC JC TC 9C 8C 7C 6C 5C 4C 3C", "AC", home=6)
    expected = [*map(write_board, every_arrangement(read_board(VARIANTS["spider-1"], board)))]
    body = "return arrangementsOf(readBoard(variant, given)).boards.map(writeBoard);"
    assert sorted(run("spider-1", body, board)) == sorted(expected)
    body = "return name(start(), 'AC').position.columns[0].length;"
    assert run("spider-1", body, board) == 0


@pytest.mark.parametrize("variant", ["spider-1", "klondike-3"])
def test_following_the_advice_wins_against_a_deal_that_it_never_sees(run, variant):
    body = """const truth = Object.values(readBoard(variant, given.whole).piles).flat();
      const faces = new Map(truth.map(({ id, rank, suit }) => [id, " A23456789TJQK"[rank] + suit]));
      let game = new OutsideGame(readBoard(variant, given.seen));
      for (const solver = new Solver(); ; ) {
        while (game.toName.length) game = name(game, faces.get(game.toName[0].card.id));
        const { line } = await advise(game.position, solver, inquiry);
        if (!line.length) return game.moves.map(writeMove);
        const next = game.play(line);
        if (next.moves.length < game.moves.length + line.length) throw new Error("Too far.");
        game = next;
      }"""
    position = deal(VARIANTS[variant], 3)
    line = run(variant, body, {"whole": write_board(position), "seen": seen(variant, 3)})
    assert wins(variant, write_board(position), line)


def test_advice_uses_the_hidden_cards_that_are_known_when_they_are_most(run):
    body = """const asked = [];
      const solver = {
        solve: async () => (asked.push("solve"), { verdict: "unwinnable" }),
        fairLine: async () => (asked.push("fair"), []),
      };
      const { isLost } = await advise(readBoard(variant, given), solver, inquiry);
      return [asked[0], isLost];"""
    mostly_known = spider("<??> <??> <3C> <5C> <6C> 4C", "KC QC JC TC 9C 8C 7C")
    assert run("spider-1", body, mostly_known) == ["solve", True]
    assert run("spider-1", body, LAST_SUIT) == ["fair", False]

    new = deal(VARIANTS["spider-4"], 1)
    stock_known = write_board(as_seen(new, stock_seen=True))
    gone_back = stock_known.replace("<??>", f"<{new.columns[0][0]}>", 1)
    assert [run("spider-4", body, it)[0] for it in (stock_known, gone_back)] == ["fair", "solve"]
