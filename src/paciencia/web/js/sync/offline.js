// The page's side of playing with no network.

import { local, StorageArea } from "./storage.js";

const LANGUAGE_WAIT_MS = 10_000;

/** Have the service worker keep the site. Without one, only loading a page needs the network.
 * @param {string | null} [page] the path of a page that is kept only once it has been opened */
export async function prepareForOffline(page) {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  if (isInstalled) askToPersist();
  const tab = new StorageArea("sessionStorage");
  const isArriving = !tab.get("visiting");
  tab.set("visiting", true);
  const { family } = JSON.parse(document.getElementById("declaration")?.textContent ?? "{}");
  try {
    const workers = navigator.serviceWorker;
    // Together the solvers outweigh the rest of the site, so they wait for someone who comes back.
    const everySolver = isInstalled || (isArriving && workers.controller !== null);
    const keep = (/** @type {ServiceWorker | null} */ worker) =>
      worker?.postMessage({ page, family, everySolver, language: document.documentElement.lang });
    workers.addEventListener("controllerchange", () => keep(workers.controller));
    await workers.register("/service-worker.js");
    keep((await workers.ready).active);
  } catch {
    // Plain HTTP and private windows have none, and registering fails while offline.
  }
}

/** Until this is through, a slow network would bring up a kept page in the language before.
 * @param {string} language */
export function keepInLanguage(language) {
  const worker = navigator.serviceWorker?.controller;
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    worker?.postMessage({ language }, [port2]);
    setTimeout(resolve, worker ? LANGUAGE_WAIT_MS : 0);
  });
}

/** Browsers clear storage when space is short, and Safari after seven days with no visit. Firefox
 * puts this question to the player, so it is asked once, and only of those who play offline. */
export function askToPersist() {
  if (local.get("asked-to-persist")) return;
  local.set("asked-to-persist", true);
  navigator.storage?.persist?.().catch(() => {});
}
