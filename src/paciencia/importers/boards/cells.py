"""The cards, gaps and other words of one line."""

import re
from typing import Final

from paciencia.cards import RANK_LETTERS, RANKS, SUITS, UNKNOWN, Card
from paciencia.importers.boards.lines import Entry, Line
from paciencia.importers.boards.vocabulary import (
    ENGLISH_WORDS,
    SYMBOLS,
    Vocabulary,
    any_of,
    meanings,
)
from paciencia.rules import Kind

_END: Final = r"\.?(?![^\s,;|/<>()-])"
_WORD: Final = re.compile(r"[^\s,;|/<>()]++")


class CellReader:
    """Reads folded text in one vocabulary. With an `only_suit`, a card is a rank alone."""

    def __init__(self, words: Vocabulary, only_suit: str) -> None:
        self._only_suit = only_suit
        self._ranks = {name: rank for rank in RANKS for name in (str(rank), RANK_LETTERS[rank - 1])}
        self._ranks |= meanings(RANKS, words.ranks)
        # English letters for suits are left out of other languages, where C may be hearts.
        self._suits = meanings(SUITS, SYMBOLS.values()) | meanings(SUITS, words.suits)
        rank, suit, of = any_of(*self._ranks), any_of(*self._suits), any_of(words.of)
        empty = any_of(words.empty, ENGLISH_WORDS.empty)
        hidden = any_of(words.hidden, ENGLISH_WORDS.hidden)
        if only_suit:
            cards = [rf"(?P<rank>{rank})"]
            self._in_run = re.compile("(10|[2-9ATJQK])()")
            run = "10|[2-9ATJQK]"
        else:
            cards = [
                rf"(?P<rank>{rank})(?: ++{of} ++|[ -]?)(?P<suit>{suit})",  # 7H, 7 H, 7 of hearts
                rf"(?P<suit_first>{suit}) ?[-:=]? ?(?P<rank_last>{rank}|0|-|{empty})",  # H7, H-0
            ]
            self._in_run = re.compile(f"({rank})({suit})")
            run = rank + suit
        whole_words = [
            rf"(?P<hidden>[0-9]{{1,2}})(?: ++{hidden})+",  # 5 face down
            r"(?P<unknown>\?{1,3}|X{1,3}|🂠|##|\*\*)",
            *cards,
            rf"(?P<run>(?:{run})++)",  # 7H8S
        ]
        self._token = re.compile(
            rf"(?:{'|'.join(whole_words)}){_END}"
            r"|(?P<link>(?<=[^\s,;|/-])-(?=[^\s,;|/-]))"  # 9C-8C
            rf"|(?P<gap>[-_.]++|{empty}){_END}"
            rf"|(?P<border>[,;|/\t])|(?P<bracket>[<>()])|(?P<stray>{_WORD.pattern})"
        )

    def is_stray(self, text: str, start: int) -> bool:
        token = self._token.match(text, start)
        return bool(token and token["stray"])

    def fill(self, line: Line, text: str, start: int, up: str = "") -> Line:
        """With the text from `start` on. An unknown card is face down, unless spelled as `up`."""
        opened = ""
        # A border ends an empty cell only where a cell is due, and after a label none is.
        is_due = not start
        for token in self._token.finditer(text, start):
            if token["border"]:
                line.cells += [None] * is_due
                is_due = True
            elif bracket := token["bracket"]:
                if bool(opened) == (bracket in "<("):
                    line.strays.append(bracket)
                opened = bracket if bracket in "<(" else ""
            elif not token["link"]:
                is_due = False
                cards = self._cards(token, line.heading)
                is_down = bool(opened) or (UNKNOWN in cards and token[0] != up)
                line.cells += [Entry(card, line.origin, is_down) for card in cards]
                line.spans += [token.span()] * len(cards)
                if token["gap"]:
                    line.cells.append(None)
                elif not cards and not token["hidden"]:
                    line.strays += _WORD.findall(text, token.start(), token.start() + 40)[:1]
        line.cells += [None] * (is_due and bool(line.cells))
        line.strays += opened
        return line

    def _cards(self, token: re.Match[str], heading: Kind | None) -> list[Card]:
        found = token.groupdict()
        if found["hidden"] or found["unknown"]:
            return [UNKNOWN] * int(found["hidden"] or 1) if heading is not Kind.FOUNDATION else []
        if found["run"]:
            names = self._in_run.findall(found["run"])
        elif rank := found["rank"] or found.get("rank_last"):
            names = [(rank, found.get("suit") or found.get("suit_first"))]
        else:
            return []
        cards = [Card(self._ranks.get(r, 0), self._only_suit or self._suits[s]) for r, s in names]
        return [card for card in cards if card.rank or heading is Kind.FOUNDATION]
