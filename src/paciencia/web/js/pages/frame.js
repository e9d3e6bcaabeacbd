/** What every page without a table does: it sends moves that are waiting, and sees a member out. */
import { byId } from "../dom.js";
import { forget } from "../sync/account.js";
import { Copies, hasNews } from "../sync/copies.js";
import { Outbox } from "../sync/outbox.js";
import { sendSettings } from "../sync/settings.js";
import { local } from "../sync/storage.js";

const copies = new Copies(local);
const outbox = new Outbox(copies, () => {});

const parting = document.querySelector("[data-forget]")?.getAttribute("data-forget");
if (parting) forget(parting);

/** A player may get here before their last moves do. A page of figures is then made again. */
async function catchUp() {
  if (!copies.all().some(hasNews)) return;
  const isSaved = await outbox.drain();
  if (isSaved && document.querySelector("[data-figures]")) location.reload();
}
void catchUp();

// Logging out empties the storage, so the server must first have what is there.
const logOut = document.getElementById("log-out");
if (logOut instanceof HTMLFormElement) {
  logOut.addEventListener("submit", async (event) => {
    if (event.submitter?.id === "log-out-anyway") return;
    event.preventDefault();
    const [isSaved] = await Promise.all([outbox.drain(), sendSettings()]);
    if (isSaved) logOut.submit();
    else byId("unsaved").hidden = false;
  });
}
