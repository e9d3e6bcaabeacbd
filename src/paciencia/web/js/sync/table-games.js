// Which of this browser's games belong to a table, and which of them this tab opens.

import { gettext } from "../i18n.js";
import { continues, IMPORTED, isDaily, isLeft, newLocalGame } from "./local-games.js";
import { loginNotice } from "./login.js";
import { StorageArea } from "./storage.js";

/** @typedef {import("./api.js").Deal} Deal */
/** @typedef {import("./local-games.js").LocalGame} LocalGame */
/** @typedef {import("./local-games.js").LocalGames} LocalGames */
/**
 * With `takeUp`, an earlier game of that number or board goes on, if there is one.
 * @typedef {({number: string} | {board: string}) & {takeUp?: boolean}} Request
 */
/**
 * @typedef {Deal & {id: string, actions: string[], clock_ms: number, has_won: boolean, left: boolean, idle_ms: number}} ServerGame
 * @typedef {object} Opening What the server sent along with the page.
 * @property {ServerGame[]} games
 * @property {Deal | null} deal
 * @property {string} [daily] The date, where the offline copy of a Daily's page has no deal.
 */

/** @param {{deal: string, board: string}} game @param {Request} request */
export function answers({ deal, board }, request) {
  if ("number" in request) return deal === request.number;
  return deal === IMPORTED && board.trim() === request.board.trim();
}

export class TableGames {
  /** Something to tell the player once the table is open. */
  notice = loginNotice;
  /** Each tab has its own current game. */
  #tab = new StorageArea("sessionStorage");
  #variant;
  #localGames;

  /** @param {string} variant @param {LocalGames} localGames @param {Opening} opening */
  constructor(variant, localGames, opening) {
    this.#variant = variant;
    this.#localGames = localGames;
    /** On a Daily's table, its board, which is the only one that is dealt there. */
    this.daily = this.#dailyOf(opening);
    /** What this table's own values are stored under. */
    this.key = this.daily ? `${variant}.daily` : variant;
    for (const game of opening.games) this.#adopt(game);
    this.#followResumeLink();
  }

  /** The most recently dealt or played first. */
  all() {
    const { daily } = this;
    return this.#ofVariant().filter((game) => (daily ? game.deal === daily.deal : !isDaily(game)));
  }

  /** With a request, among the games of that number or board.
   * @param {Request | null} request @returns {LocalGame | undefined} */
  toOpen(request) {
    const games = this.all().filter((game) => !request || answers(game, request));
    return this.#heldIn(games) ?? (request || this.daily ? games[0] : defaultGame(games));
  }

  /** Make a game this tab's. @param {string} id */
  hold(id) {
    this.#tab.set(this.#heldKey, id);
  }

  /** The board that Solve my board last checked in this tab. @returns {Deal | undefined} */
  get checked() {
    return this.#tab.get(`checked.${this.#variant}`);
  }

  get #heldKey() {
    return `hand.${this.key}`;
  }

  /** @param {LocalGame[]} games */
  #heldIn(games) {
    const id = this.#tab.get(this.#heldKey);
    return games.find((game) => game.id === id);
  }

  #ofVariant() {
    return this.#localGames.all().filter((game) => game.variant === this.#variant);
  }

  /** @param {Opening} opening @returns {Deal | null} */
  #dailyOf({ deal, daily: date = deal?.deal ?? "" }) {
    if (!isDaily({ deal: date })) return null;
    const kept = this.#ofVariant().filter((game) => game.deal === date);
    const daily = deal ?? kept[0];
    if (!daily) throw new Error(gettext("Opening this Daily needs the connection."));
    for (const game of kept.filter(({ board }) => board !== daily.board)) {
      this.#localGames.keepAsOwnBoard(game);
      if (game.actions.length) this.notice = { text: dailyWasReplaced() };
    }
    return daily;
  }

  /** This tab lets go of its game if another browser has since left it, or played another.
   * @param {ServerGame} game */
  #adopt({ id, actions, clock_ms: clockMs, has_won: hasWon, left, idle_ms: idleMs, ...deal }) {
    const games = this.all();
    const known = games.find((game) => game.id === id && continues(game.actions, actions));
    const heldAt = known ? 0 : Date.now() - idleMs;
    const leftAfter = left ? actions.length : 0;
    const held = this.#heldIn(games);
    const wasLeft =
      held?.id === id && held.actions.length <= leftAfter && held.leftAfter < leftAfter;
    if (held && (wasLeft || held.heldAt < heldAt)) this.#tab.remove(this.#heldKey);
    const progress = { id, actions, clockMs, hasWon, leftAfter, heldAt };
    const synced = { synced: actions.length, syncedClockMs: clockMs, syncedLeftAfter: leftAfter };
    this.#localGames.put({ ...newLocalGame(deal), ...progress, ...synced });
  }

  /** `?game=ID` opens that game, without abandoning the one that was on the table. */
  #followResumeLink() {
    const id = new URLSearchParams(location.search).get("game");
    if (id === null) return;
    history.replaceState(null, "", location.pathname);
    if (this.all().some((game) => game.id === id)) this.hold(id);
    else this.notice ??= { text: gettext("That game could not be found.") };
  }
}

/** The game for a tab that has none: never one that was abandoned, and a won one only if no other
 * is in progress.
 * @param {LocalGame[]} games the most recently dealt or played first */
function defaultGame(games) {
  const [latest, ...others] = games.filter((game) => !isLeft(game));
  return (latest?.hasWon && others.find((it) => it.actions.length && !it.hasWon)) || latest;
}

export function dailyWasReplaced() {
  return gettext(
    "The site had to deal this Daily again. Your game on the old board is kept in your history.",
  );
}
