"""Questions to the table's solver interface, in a page that has `load`."""

from paciencia.notation import write_board

_ASK = """async ([question, declaration, board, written, seconds]) => {
  const [{ Solver }, { readBoard, readMove, writeBoard, writeMove }, { after }] =
    await Promise.all(["coach/solver", "rules/notation", "rules/rules"].map(load));
  const position = readBoard(await loadVariant(declaration), board);
  const moves = written.map(readMove);
  const signal = seconds ? AbortSignal.timeout(1000 * seconds) : new AbortController().signal;
  const [solver, began] = [new Solver(), performance.now()];
  if (question === "solve") {
    const { verdict } = await solver.solve(position, { signal });
    return { verdict, ms: performance.now() - began };
  }
  if (question === "findLoss") {
    const loss = await solver.findLoss(position, moves, { signal });
    return { ...loss, line: loss.line.map(writeMove) };
  }
  const verdicts = new Map();
  const learn = (judged, verdict) => verdicts.set(writeBoard(judged), verdict);
  await solver
    .judge(position, moves, learn, { signal })
    .catch((error) => signal.aborted || Promise.reject(error));
  return Object.fromEntries(
    moves.map((move) => [writeMove(move), verdicts.get(writeBoard(after(position, move))) ?? null]),
  );
}"""


def ask_device(page, question, position, moves=(), seconds=None):
    """`judge` gives the verdict after each move, as far as it has got within `seconds`."""
    board, written = write_board(position), [*map(str, moves)]
    return page.evaluate(_ASK, [question, position.variant.declaration(), board, written, seconds])
