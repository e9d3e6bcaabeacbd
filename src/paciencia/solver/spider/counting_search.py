"""Decides the counting game from a position, depth first.

The game has no cycles, so a count is lost once all its followers are. Counts are remembered by the
faces of their cards, and so one table serves every position that a search asks about.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import scramble, wrapping_add
from paciencia.solver.codes import EXHAUSTED, FULL, PAUSED, WON
from paciencia.solver.job import Job, allocate, allocate_one, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine, size_of
from paciencia.solver.seen import UNSEEN, Sighting, recall, remember
from paciencia.solver.spider.board import CARDS, COLUMNS, GROUND, HIDDEN, Board, Layout
from paciencia.solver.spider.counting import (
    MOST_DEALS,
    MOST_FOLLOWERS,
    SUITS,
    Count,
    Followers,
    Game,
    Room,
    follow,
    settle,
)
from paciencia.solver.spider.obstacles import Reach, note

BYTES_PER_SLOT: Final = size_of(Sighting)

_STACK: Final = 2 * MOST_FOLLOWERS
_LOST: Final = 1
_NOT_LOST: Final = 2
_KEY_SEED: Final = 0x243F6A8885A308D3
_CHECK_SEED: Final = 0x13198A2E03707344


class Frame(Record):
    count: Count = field(Count)
    is_followed: bool = field(np.bool_)
    """Whether the frames above are its followers, or theirs. Only then has it a hash."""
    key: int = field(np.int64)
    check: int = field(np.int64)


class Progress(Record):
    frames: int = field(np.int64)
    room: int = field(np.int64)
    """For more counts in the table."""
    column: Array[int] = field(np.uint8, CARDS)
    """The cards of the one being hashed, top first."""
    heights: Array[int] = field(np.uint8, CARDS + 1)
    keys: Array[int] = field(np.int64, CARDS + 1)
    """Of each card at the start with all that is beneath it, and likewise `checks`."""
    checks: Array[int] = field(np.int64, CARDS + 1)


class Search(NamedTuple):
    game: Game
    progress: Progress
    reach: Reach
    stack: Array[Frame]
    seen: Array[Sighting]


@routine
def workspace(job: Job, layout: Layout, slots: int) -> Search:
    """Room for three quarters of `slots` counts: a power of two."""
    progress, followers = allocate_one(job, Progress), allocate_unset(job, Followers, 1)[0]
    progress.room = slots * 3 // 4
    game = Game(layout, allocate_one(job, Board), allocate_one(job, Room), followers)
    stack, seen = allocate_unset(job, Frame, _STACK), allocate(job, Sighting, slots)
    return Search(game, progress, allocate_one(job, Reach), stack, seen)


@helper
def _mix(key: int, check: int, value: int) -> tuple[int, int]:
    return scramble(key ^ value), scramble(wrapping_add(check, value))


@helper
def _hash_column(search: Search, board: Board, column: int) -> None:
    progress, face = search.progress, search.game.layout.face
    height, card = 0, board.top[column]
    while card != GROUND:
        progress.column[height] = card
        height, card = height + 1, board.under[card] & ~HIDDEN
    key, check = _mix(_KEY_SEED, _CHECK_SEED, column)
    for beneath in range(height):
        card = progress.column[height - 1 - beneath]
        key, check = _mix(key, check, face[card] | (board.under[card] & HIDDEN))
        progress.heights[card], progress.keys[card], progress.checks[card] = beneath + 1, key, check


@helper
def _hash(search: Search, count: Count) -> tuple[int, int]:
    """The loose cards in play need no hashing, as they are those that are not buried."""
    key, check = _mix(_KEY_SEED, _CHECK_SEED, count.dealt << 3 | count.deals)
    for suit in range(SUITS):
        key, check = _mix(key, check, count.suits[suit])
    for deal in range(search.game.start.stock // COLUMNS):
        key, check = _mix(key, check, count.buried[deal])
    for column in range(COLUMNS):
        key = wrapping_add(key, search.progress.keys[count.top[column]])
        check = wrapping_add(check, search.progress.checks[count.top[column]])
    return key, check


@helper
def can_count(board: Board) -> bool:
    """A board that was typed in may have a larger stock than a count has room for."""
    return board.stock <= COLUMNS * MOST_DEALS


@routine
def begin(search: Search, board: Board) -> None:
    """Start from a position, with all its cards fixed. What was decided before stays known."""
    start, frame = search.game.start, search.stack[0]
    count = frame.count
    count.deals, count.dealt, count.loose = board.stock // COLUMNS, 0, 0
    for deal in range(MOST_DEALS):
        count.buried[deal] = 0
    for suit in range(SUITS):
        count.suits[suit] = 0
    for card in range(CARDS):
        start.under[card] = board.under[card]
    for column in range(COLUMNS):
        count.top[column] = board.top[column]
        _hash_column(search, board, column)
    start.stock, frame.is_followed, search.progress.frames = board.stock, False, 1


@helper
def _is_all_loose(count: Count) -> bool:
    """Nothing is known of such a count but that its cards fit, so it is taken for a win."""
    fixed = count.deals + count.dealt
    for column in range(COLUMNS):
        fixed += count.top[column] != GROUND
    return fixed == 0


@helper
def _mark(search: Search, frame: Frame, mark: int) -> None:
    search.progress.room -= remember(search.seen, frame.key, frame.check, mark)


@helper
def _push_followers(search: Search) -> None:
    """The first to be tried goes on top."""
    followers, progress = search.game.followers, search.progress
    while followers.size:
        last = 0
        for index in range(followers.size):
            if followers.counts[index].order >= followers.counts[last].order:
                last = index
        frame = search.stack[progress.frames]
        frame.count, frame.is_followed = followers.counts[last], False
        progress.frames, followers.size = progress.frames + 1, followers.size - 1
        followers.counts[last] = followers.counts[followers.size]


@helper
def has_room(search: Search) -> bool:
    """A win marks every count on the way to it, and each of those moves a card, a suit or a row."""
    return search.progress.room > 2 * CARDS and search.progress.frames + MOST_FOLLOWERS <= _STACK


@routine
def advance(search: Search, share: int) -> tuple[int, int]:
    """Search on. Gives the outcome and the counts tried."""
    progress, tried = search.progress, 0
    while progress.frames:
        if not has_room(search):
            return FULL, tried
        frame = search.stack[progress.frames - 1]
        if frame.is_followed:
            _mark(search, frame, _LOST)
            progress.frames -= 1
            continue
        if tried == share:
            return PAUSED, tried
        tried += 1
        settle(search.game, frame.count)
        frame.key, frame.check = _hash(search, frame.count)
        known = recall(search.seen, frame.key, frame.check)
        if known == _NOT_LOST or _is_all_loose(frame.count):
            for index in range(progress.frames):
                if search.stack[index].is_followed:
                    _mark(search, search.stack[index], _NOT_LOST)
            return WON, tried
        if known == UNSEEN:
            frame.is_followed = True
            follow(search.game, frame.count, progress.heights)
            note(search.reach, search.game, frame.count, progress.heights)
            _push_followers(search)
        else:
            progress.frames -= 1
    return EXHAUSTED, tried
