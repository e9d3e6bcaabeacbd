"""Asking the browser's solver from Python."""

import json

from paciencia.notation import write_board


def with_solver(page, variant, boards, body, cases=None):
    """Runs a function's body that has `solver`, `positions`, `cases` and `writeMove`."""
    texts = [write_board(position) for position in boards]
    return page.evaluate(
        f"""async (text) => {{
          const [declaration, boards, cases] = JSON.parse(text);
          const [solver, {{ readBoard, writeMove }}] =
            await Promise.all(["solver/index", "rules/notation"].map(load));
          const variant = await loadVariant(declaration);
          const positions = boards.map((board) => readBoard(variant, board));
          {body}
        }}""",
        json.dumps([variant.declaration(), texts, cases]),
    )
