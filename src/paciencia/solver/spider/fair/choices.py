"""The moves of sequences from a position, each with what it would add to the quick cost."""

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import pack_move
from paciencia.solver.kernels import routine
from paciencia.solver.spider.board import BLANK, COLUMNS, FACES, Board, Layout, rank
from paciencia.solver.spider.choices import Choices, note_tops
from paciencia.solver.spider.fair.moves import can_shift, is_in_sequence
from paciencia.solver.spider.fair.rating import Rating
from paciencia.solver.spider.rating import column_cost, table_cost, tally
from paciencia.solver.spider.scoring import Scoring


@routine
def choose(
    layout: Layout, scoring: Scoring, board: Board, rating: Rating, choices: Choices
) -> None:
    tops = note_tops(layout, scoring, board, rating.mess, choices)
    empty, made = count_bits(board.empty), 0
    any_move = scoring.move - table_cost(scoring, tops, empty)

    for source in range(COLUMNS):
        card, count, unparked, carried = board.top[source], 1, 0, 0
        top = layout.face[card]
        while top and top != BLANK and can_shift(unparked, empty):
            face, beneath = layout.face[card], layout.face[board.under[card]]
            joint, parents = FACES * face + beneath, choices.topped_by[rank(face) + 1]
            targets = 0 if choices.filling else parents
            if empty and beneath and can_shift(unparked, empty - 1):
                targets |= board.empty & -board.empty
            while targets:
                target = lowest_bit(targets)
                targets &= targets - 1
                onto = layout.face[board.top[target]]
                left = rating.mess[source] - carried - scoring.joint_mess[joint]
                laid = rating.mess[target] + carried
                laid += scoring.joint_mess[FACES * face + onto]
                new_empty = empty + (beneath == 0) - (onto == 0)
                choices.moves[made] = pack_move(source, target, count)
                choices.changes[made] = (
                    any_move
                    + scoring.joint_cost[FACES * face + onto]
                    - scoring.joint_cost[joint]
                    + column_cost(layout, scoring, board, source, left, beneath)
                    + column_cost(layout, scoring, board, target, laid, top)
                    - choices.column_costs[source]
                    - choices.column_costs[target]
                    + table_cost(scoring, tops + tally(beneath) - tally(onto), new_empty)
                )
                made += 1
            if not is_in_sequence(layout, board, card):
                break
            unparked += beneath != face + 1 and not parents
            card, count, carried = board.under[card], count + 1, carried + scoring.joint_mess[joint]
    choices.count = made
