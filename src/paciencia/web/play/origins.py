"""Where a game's board came from. The API and the database hold that as one text, its `deal`."""

import datetime
from dataclasses import dataclass

from paciencia.deals import read_deal_number
from paciencia.web.daily import dates
from paciencia.web.schemas import IMPORTED


@dataclass(frozen=True, slots=True)
class Numbered:
    number: int

    def __str__(self) -> str:
        return str(self.number)


@dataclass(frozen=True, slots=True)
class DailyOf:
    """A Daily goes by its date, so that its deal number never leaves the server."""

    date: datetime.date

    def __str__(self) -> str:
        return self.date.isoformat()


@dataclass(frozen=True, slots=True)
class OwnBoard:
    """A board that the player brought. Anyone can set up a sure win, so it is in no statistics."""

    def __str__(self) -> str:
        return IMPORTED


Origin = Numbered | DailyOf | OwnBoard


def read_origin(deal: str) -> Origin:
    if deal == IMPORTED:
        return OwnBoard()
    if dates.is_date(deal):
        return DailyOf(dates.parse_date(deal))
    return Numbered(read_deal_number(deal))
