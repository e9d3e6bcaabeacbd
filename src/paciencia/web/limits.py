"""The limits that docs/hosting.md states. Each is far above real play."""

from typing import Final

REQUEST_BYTES: Final = 64 * 1024
ACTIONS_PER_BATCH: Final = 500
ACTIONS_PER_GAME: Final = 20_000
GAMES_PER_GUEST: Final = 20_000
GAMES_PER_ACCOUNT: Final = 100_000
SETTINGS_PER_ACCOUNT: Final = 60
PASSWORD_CHARACTERS: Final = 1_000
MOVES_PER_LINE: Final = 2_000
CLOCK_MS: Final = 10**12
BOARD_CHARACTERS: Final = 2_000
DEALS_PER_REQUEST: Final = 5
SEARCH_MEGABYTES: Final = 128
"""So that two searches at their largest fit in 1 GB beside the rest of a busy site."""
SEARCHES_AT_ONCE: Final = 16
"""Running or waiting on one server, and as many in the background. A player has one of each."""
SOLVER_SECONDS_PER_HOUR: Final = 900
"""Of CPU time for one player, on all servers together, and as much again in the background."""
SOLVER_SECONDS_PER_NETWORK: Final = 3_600
"""The same, for all the guests at one address together."""
