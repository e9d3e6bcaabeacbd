"""The search for a Spider win: a beam, run afresh between one deal and the next.

Positions before and after a deal cannot be compared, since dealing always makes things look
worse. So the search goes through *phases*, and each hands the best positions it met to the next:

1. Play: layer by layer, make the most promising moves, until they stop leading anywhere better.
2. Fill: move cards into the empty columns, and deal.

With the stock gone, one last phase of play looks for the win. A beam forgets most of what it
sees, so its failure proves nothing.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import bit_length, count_bits, lowest_bit, scramble
from paciencia.solver.codes import DEAL, EXHAUSTED, PAUSED, WON, pack_move, unpack_move
from paciencia.solver.compiling import Kernel, helper, routine
from paciencia.solver.queues import NONE, PRIORITIES, Entry, Queue, pop, push
from paciencia.solver.records import Array, Record, field, integers, power_of_two, random_keys
from paciencia.solver.spider.board import (
    ACE,
    COLUMNS,
    DOWN,
    FACES,
    GROUND,
    HIDDEN,
    KING,
    Board,
    Layout,
    card_at,
    is_dead,
    is_won,
    next_dealt,
    play,
    rank,
    run_length,
    set_out,
)
from paciencia.solver.spider.scoring import STAGES, Scoring
from paciencia.solver.trail import Node

_MOVES_PER_POSITION: Final = 16
_MOST_MOVES: Final = 1000
_LAYERS: Final = 400
_SEEN_PER_POSITION: Final = 16
_POOL: Final = 2

_KEYS: Final = random_keys(3, DOWN * FACES) >> 12
_NIBBLES: Final = 0x11111111111100


class Rating(Record):
    key: int = field(np.int64)
    shape: int = field(np.int64)
    node: int = field(np.int32)
    moves: int = field(np.int16)
    joints: int = field(np.int16)
    mess: Array[int] = field(np.int16, COLUMNS)


class Progress(Record):
    width: int = field(np.int64)
    salt: int = field(np.int64)
    noise: int = field(np.int64)
    every_split: bool = field(np.bool_)
    seen_mask: int = field(np.int64)
    stage: int = field(np.int64)
    filling: bool = field(np.bool_)
    side: int = field(np.int64)
    seeds: int = field(np.int64)
    kept: int = field(np.int64)
    entries: int = field(np.int64)
    nodes: int = field(np.int64)
    best: int = field(np.int64)
    origin: int = field(np.int64)
    pool_origin: int = field(np.int64)
    idle: int = field(np.int64)
    layer: int = field(np.int64)
    winner: int = field(np.int64)
    limit: int = field(np.int64)
    fewest: int = field(np.int64)
    with_top: Array[int] = field(np.int16, 16)
    covering: Array[int] = field(np.int32, COLUMNS)


class Beam(NamedTuple):
    layout: Layout
    progress: Progress
    scorings: Array[Scoring]
    boards: Array[Board]
    ratings: Array[Rating]
    queues: Array[Queue]
    entries: Array[Entry]
    pool: Array[Entry]
    nodes: Array[Node]
    seen: Array[int]
    echoes: Array[int]


def workspace(width, scorings):
    return Beam(
        Layout.one(),
        Progress.one(),
        scorings,
        Board.array(3 * width + 1),
        Rating.array(3 * width + 1),
        Queue.array(3),
        Entry.array(2 * (_MOVES_PER_POSITION * width + _MOST_MOVES)),
        Entry.array(width),
        Node.array(_LAYERS * width + 4096),
        integers(np.int32, power_of_two(_SEEN_PER_POSITION * width)),
        integers(np.int32, power_of_two(_SEEN_PER_POSITION * width)),
    )


@helper
def _joint_key(joint, column):
    return _KEYS[joint] * (2 * column + 1) if (joint >> 7) + 1 != joint & 127 else 0


@helper
def _joint_shape(joint):
    return _KEYS[joint & 0x78F] if (joint >> 7 & 15) + 1 != joint & 15 else 0


@helper
def _note(scoring, rating, column, joint, sign):
    rating.joints += sign * scoring.joint_cost[joint]
    rating.mess[column] += sign * scoring.joint_mess[joint]
    rating.key += sign * _joint_key(joint, column)
    rating.shape += sign * _joint_shape(joint)


@routine
def _rate(layout, scoring, board, rating):
    rating.key = rating.shape = rating.joints = 0
    for column in range(COLUMNS):
        card = board.top[column]
        rating.mess[column] = 0
        rating.key += _KEYS[layout.face[card]] * (2 * column + 1)
        while card != GROUND:
            link = board.under[card]
            _note(scoring, rating, column, FACES * layout.face[card] + layout.face[link], 1)
            card = link & ~HIDDEN


@helper
def _variety(tops):
    return count_bits((tops | tops >> 1 | tops >> 2) & _NIBBLES)


@helper
def _ahead(layout, scoring, board, column, face):
    return scoring.joint_ahead[FACES * layout.face[next_dealt(board, column)] + face]


@routine
def _score(layout, scoring, board, rating):
    cost = (
        rating.joints
        + scoring.move * rating.moves
        + scoring.empty[count_bits(board.empty)]
        + scoring.suit * ((board.on_table + board.stock) // KING)
    )
    tops = 0
    for column in range(COLUMNS):
        face = layout.face[board.top[column]]
        cost += scoring.mess[rating.mess[column]] + _ahead(layout, scoring, board, column, face)
        tops += 1 << 4 * rank(face)
    return cost - scoring.variety * _variety(tops)


@routine
def _expand(beam, slot, cost):
    progress, layout, board, rating = (
        beam.progress,
        beam.layout,
        beam.boards[slot],
        beam.ratings[slot],
    )
    scoring, queue = beam.scorings[progress.stage], beam.queues[progress.side]
    index = progress.entries
    if index + _MOST_MOVES > (progress.side + 1) * (len(beam.entries) // 2):
        return
    for r in range(16):
        progress.with_top[r] = 0
    tops = 0
    for column in range(COLUMNS):
        face = layout.face[board.top[column]]
        progress.with_top[rank(face)] |= 1 << column
        progress.covering[column] = scoring.mess[rating.mess[column]] + _ahead(
            layout, scoring, board, column, face
        )
        tops += 1 << 4 * rank(face)
    empty = count_bits(board.empty)
    cost += scoring.move + scoring.variety * _variety(tops) - scoring.empty[empty] - progress.origin
    first_empty = board.empty & -board.empty
    for source in range(COLUMNS):
        card = board.top[source]
        if card == GROUND:
            continue
        top, base = layout.face[card], layout.face[board.base[source]]
        for face in range(top, base + 1):
            is_whole = face == base
            targets = 0 if progress.filling else progress.with_top[rank(face) + 1]
            beneath = layout.face[board.under[board.base[source]]] if is_whole else face + 1
            if beneath and (is_whole or progress.filling or progress.every_split):
                targets |= first_empty
            if not targets:
                continue
            joint = FACES * face + beneath
            lifted = (
                cost
                - progress.covering[source]
                - scoring.joint_cost[joint]
                + scoring.mess[rating.mess[source] - scoring.joint_mess[joint]]
                + _ahead(layout, scoring, board, source, beneath & ~DOWN)
            )
            while targets:
                target = lowest_bit(targets)
                targets &= targets - 1
                onto = layout.face[board.top[target]]
                joined = layout.face[board.base[target]] if onto == face + 1 else 0
                if onto and not is_whole and joined <= base and not progress.every_split:
                    continue
                joint = FACES * face + onto
                after = lifted - progress.covering[target] + scoring.joint_cost[joint]
                mess, shown, now_empty = (
                    rating.mess[target] + scoring.joint_mess[joint],
                    top,
                    empty + (beneath == 0) - (onto == 0),
                )
                if joined == top + KING - ACE:
                    shown = layout.face[board.under[board.base[target]]]
                    joint = FACES * joined + shown
                    after -= scoring.suit + scoring.joint_cost[joint]
                    mess -= scoring.joint_mess[joint]
                    now_empty += shown == 0
                after += (
                    scoring.mess[mess]
                    + _ahead(layout, scoring, board, target, shown & ~DOWN)
                    + scoring.empty[now_empty]
                )
                after -= scoring.variety * _variety(
                    tops + (1 << 4 * rank(beneath)) - (1 << 4 * rank(onto))
                )
                entry = beam.entries[index]
                entry.parent, entry.move, entry.charged = (
                    slot,
                    pack_move(source, target, 1 + face - top),
                    0,
                )
                push(queue, beam.entries, index, after)
                index += 1
    progress.entries = index


@helper
def _record(beam, rating, move):
    node = beam.nodes[beam.progress.nodes]
    node.parent, node.move = rating.node, move
    rating.node, rating.moves = beam.progress.nodes, rating.moves + 1
    beam.progress.nodes += 1


@routine
def _offer(beam, slot, cost):
    progress, pool = beam.progress, beam.queues[_POOL]
    if not pool.size:
        progress.pool_origin = cost + PRIORITIES // 2
    merit, place = progress.pool_origin - cost, pool.size
    if place == progress.width:
        if merit <= pool.low:
            return
        place = pop(pool, beam.pool)
    push(pool, beam.pool, place, merit)
    beam.boards[_POOL * progress.width + place] = beam.boards[slot]
    beam.ratings[_POOL * progress.width + place] = beam.ratings[slot]


@routine
def _visit(beam, slot, penalty):
    progress, layout, board, rating = (
        beam.progress,
        beam.layout,
        beam.boards[slot],
        beam.ratings[slot],
    )
    if progress.filling and not board.empty:
        play(layout, board, DEAL)
        _record(beam, rating, DEAL)
        scoring = beam.scorings[min(board.stock // COLUMNS, STAGES - 1)]
        _rate(layout, scoring, board, rating)
        if not is_dead(board):
            _offer(beam, slot, _score(layout, scoring, board, rating))
        return
    if is_won(board) and rating.moves < progress.limit:
        progress.winner, progress.limit = rating.node, rating.moves
    if is_dead(board) or rating.moves + 1 >= progress.limit:
        return
    cost = _score(layout, beam.scorings[progress.stage], board, rating)
    if progress.best == 1 << 40:
        progress.origin = cost - PRIORITIES * 7 // 8
    if cost < progress.best:
        progress.best, progress.idle = cost, 0
        progress.fewest = board.on_table
    if progress.noise:
        cost += (scramble(rating.key ^ progress.salt) & 0xFFFF) * progress.noise >> 16
    if board.stock and not progress.filling:
        _offer(beam, slot, cost + penalty)
    _expand(beam, slot, cost)
    progress.kept += 1


@routine
def _try_move(beam):
    progress, layout, scoring = beam.progress, beam.layout, beam.scorings[beam.progress.stage]
    queue = beam.queues[1 - progress.side]
    priority = queue.low
    index = pop(queue, beam.entries)
    entry = beam.entries[index]
    slot = progress.side * progress.width + progress.kept
    beam.ratings[slot] = beam.ratings[entry.parent]
    before, rating = beam.boards[entry.parent], beam.ratings[slot]
    source, target, count = unpack_move(entry.move)
    card = card_at(before, source, count)
    face, top, beneath, onto = (
        layout.face[card],
        layout.face[before.top[source]],
        layout.face[before.under[card]],
        layout.face[before.top[target]],
    )
    _note(scoring, rating, source, FACES * face + beneath, -1)
    _note(scoring, rating, target, FACES * face + onto, 1)
    rating.key += (_KEYS[beneath & ~DOWN] - _KEYS[top]) * (2 * source + 1) + (
        _KEYS[top] - _KEYS[onto]
    ) * (2 * target + 1)
    if not entry.charged:
        mixed = scramble(rating.key ^ progress.salt)
        if beam.seen[mixed & progress.seen_mask] == mixed >> 32:
            return
        beam.seen[mixed & progress.seen_mask] = mixed >> 32
    place = scramble(rating.shape ^ progress.salt) & progress.seen_mask
    echoes = bit_length(beam.echoes[place])
    if echoes > entry.charged:
        push(queue, beam.entries, index, priority + scoring.echo * (echoes - entry.charged))
        entry.charged = echoes
        return
    beam.echoes[place] += 1
    beam.boards[slot] = before
    board = beam.boards[slot]
    play(layout, board, entry.move)
    if board.on_table != before.on_table:
        _rate(layout, scoring, board, rating)
    _record(beam, rating, entry.move)
    _visit(beam, slot, scoring.echo * echoes)


@routine
def _next_layer(beam):
    progress = beam.progress
    progress.side ^= 1
    beam.queues[progress.side].size = progress.kept = 0
    progress.entries = progress.side * (len(beam.entries) // 2)
    progress.idle += 1


@routine
def _next_phase(beam, filling):
    progress = beam.progress
    progress.seeds, progress.filling = beam.queues[_POOL].size, filling
    progress.stage = min(beam.boards[_POOL * progress.width].stock // COLUMNS, STAGES - 1)
    progress.salt = scramble(progress.salt + 1 >> 1)
    progress.best = 1 << 40
    _next_layer(beam)
    for index in range(progress.seeds - 1, -1, -1):
        place = _POOL * progress.width + pop(beam.queues[_POOL], beam.pool)
        beam.boards[(1 - progress.side) * progress.width + index] = beam.boards[place]
        beam.ratings[(1 - progress.side) * progress.width + index] = beam.ratings[place]
    beam.queues[1 - progress.side].size = progress.layer = 0
    for place in range(progress.seen_mask + 1):
        beam.echoes[place] = 0


@Kernel
def begin(
    beam: Beam, faces: bytes, width: int, seed: int, noise: int, every_split: bool, limit: int
) -> None:
    progress = beam.progress
    progress.width, progress.salt, progress.noise, progress.every_split = (
        width,
        seed,
        noise,
        every_split,
    )
    progress.limit, progress.winner, progress.nodes = limit, NONE, 1
    progress.seen_mask = (1 << bit_length(_SEEN_PER_POSITION * width - 1)) - 1
    for place in range(progress.seen_mask + 1):
        beam.seen[place] = 0
    board, rating = beam.boards[0], beam.ratings[0]
    set_out(beam.layout, board, faces)
    rating.node = rating.moves = beam.queues[_POOL].size = 0
    _rate(beam.layout, beam.scorings[min(board.stock // COLUMNS, STAGES - 1)], board, rating)
    _offer(beam, 0, 0)
    _next_phase(beam, False)


@Kernel
def advance(beam: Beam, share: int) -> tuple[int, int]:
    progress = beam.progress
    for tried in range(share):
        has_room = progress.nodes + 2 <= len(beam.nodes)
        if has_room and progress.layer < progress.seeds:
            slot, seed = (
                progress.side * progress.width + progress.kept,
                (1 - progress.side) * progress.width + progress.layer,
            )
            progress.layer += 1
            beam.boards[slot], beam.ratings[slot] = beam.boards[seed], beam.ratings[seed]
            mixed = scramble(beam.ratings[slot].key ^ progress.salt)
            beam.seen[mixed & progress.seen_mask] = mixed >> 32
            _visit(beam, slot, 0)
        elif has_room and progress.kept < progress.width and beam.queues[1 - progress.side].size:
            _try_move(beam)
        elif (
            has_room
            and beam.queues[progress.side].size
            and (progress.filling or progress.idle < beam.scorings[progress.stage].patience)
        ):
            _next_layer(beam)
        elif has_room and beam.queues[_POOL].size:
            _next_phase(beam, not progress.filling)
        else:
            return EXHAUSTED if progress.winner == NONE else WON, tried
    return PAUSED, share
