/** What every page without a table does: it sends moves that are waiting, and logs a member out. */
import { byId } from "../dom.js";
import { gettext } from "../i18n.js";
import "../language.js";
import { request } from "../sync/api.js";
import { hasNews, LocalGames } from "../sync/local-games.js";
import { loginNotice } from "../sync/login.js";
import { prepareForOffline } from "../sync/offline.js";
import { Outbox } from "../sync/outbox.js";
import { sendSettings } from "../sync/settings.js";
import { local } from "../sync/storage.js";

const localGames = new LocalGames(local);
const outbox = new Outbox(localGames, () => {});

/** @param {NonNullable<typeof loginNotice>} notice */
function showBanner({ text, link }) {
  document.querySelector(".banner")?.remove();
  const banner = Object.assign(document.createElement("p"), { className: "banner panel" });
  banner.setAttribute("role", "alert");
  banner.append(text);
  if (link && location.pathname !== "/login") {
    const { label: textContent, href } = link;
    banner.append(" ", Object.assign(document.createElement("a"), { textContent, href }));
  }
  banner.addEventListener("click", () => banner.remove());
  document.querySelector("main")?.append(banner);
}

/** A player may get here before their last moves do. A page of figures is then made again. */
async function catchUp() {
  if (!localGames.all().some(hasNews)) return;
  const isSaved = await outbox.drain();
  if (isSaved && document.querySelector("[data-figures]")) location.reload();
}

/** Logging out empties the storage, so the server must first have what is there.
 * @param {HTMLFormElement} form @param {boolean} mayLoseMoves */
async function logOut(form, mayLoseMoves) {
  try {
    await request("/session");
  } catch {
    return showBanner({
      text: gettext("Logging out needs the connection. You are still logged in."),
    });
  }
  const [isSaved] = await Promise.all([outbox.drain(), sendSettings()]);
  if (isSaved || mayLoseMoves) form.submit();
  else byId("unsaved").hidden = false;
}

const form = document.getElementById("log-out");
if (form instanceof HTMLFormElement) {
  let isUnderWay = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isUnderWay) return;
    isUnderWay = true;
    await logOut(form, event.submitter?.id === "log-out-anyway");
    isUnderWay = false;
  });
}
if (loginNotice) showBanner(loginNotice);
void catchUp();
void prepareForOffline(document.querySelector("[data-works-offline]") && location.pathname);
