/**
 * The home page offers a returning player their game first. The page itself may be the offline
 * copy, so this browser's games count as much as the server's latest.
 *
 * @typedef {object} Played
 * @property {string} id
 * @property {string} variant
 * @property {string} deal
 * @property {number} moves
 * @property {boolean} isOver
 * @property {number} at when it was last played
 */
import "../art/appearance.js";
import "../sync/login.js";
import { byId, update, write } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { isDaily, isLeft, LocalGames } from "../sync/local-games.js";
import { local } from "../sync/storage.js";

/** A game that has lain this much longer than the latest is not what the player has come for. */
const FORGOTTEN_MS = 3 * 24 * 3_600_000;

/** @returns {Played[]} */
function playedHere() {
  const games = new LocalGames(local).all();
  return games
    .filter(({ actions }) => actions.some((it) => it !== "hint"))
    .map((game) => ({
      ...game,
      moves: game.actions
        .slice(game.actions.lastIndexOf("restart") + 1)
        .filter((it) => it !== "hint").length,
      isOver: Boolean(game.hasWon) || isLeft(game),
      at: game.playedAt ?? game.heldAt,
    }));
}

/** @param {Played[]} games among which one may stand twice, as the server has it and as we do */
function choose(games) {
  const latestFirst = [...games].sort((a, b) => b.at - a.at);
  const current = latestFirst.filter(
    (game) => game === latestFirst.find(({ id }) => id === game.id),
  );
  const [latest] = current;
  return current.find((it) => !it.isOver && latest.at - it.at < FORGOTTEN_MS) ?? latest;
}

const { names, latest } = JSON.parse(byId("returning").textContent ?? "");
const fromServer = latest
  ? [{ ...latest, isOver: latest.is_over, at: Date.now() - latest.idle_ms }]
  : [];
const game = choose([...playedHere(), ...fromServer].filter(({ variant }) => variant in names));
if (game) {
  const { id, variant, deal, moves, isOver } = game;
  const [name, table] = [names[variant], `/play/${variant}`];
  if (isOver) {
    update(byId("continue"), { href: table });
    write("continue-game", name);
    write("continue-state", gettext("The game that you played last"));
    write("continue-action", gettext("Play"));
  } else {
    update(byId("continue"), {
      href: isDaily(game) ? `/daily/${variant}/${deal}` : `${table}?game=${id}`,
    });
    write("continue-game", isDaily(game) ? gettext("Daily %(game)s", { game: name }) : name);
    write("continue-state", ngettext("%(count)s move so far", "%(count)s moves so far", moves));
  }
  byId("continue").hidden = false;
}
