// Keeps one release for use with no network: the home page and every table from the start, and
// other pages and each game's solver once they are asked for. With a page go the files that it names.
// All pages are in one language, the player's.
// The server puts `self.RELEASE` in front of this text, so every release is a new worker.

/**
 * @typedef {object} Release
 * @property {string} id
 * @property {string[]} files that no page names
 * @property {Record<string, string>} solvers by family
 * @property {string} pages where to get those that are kept from the start
 * @property {string} fallback
 */

const worker = /** @type {ServiceWorkerGlobalScope & {RELEASE: Release}} */ (
  /** @type {unknown} */ (self)
);
const release = worker.RELEASE;
const CACHE = `paciencia-${release.id}`;
/** If the network has not answered by then, the kept page is shown. */
const NETWORK_WAIT_MS = 3000;
/** Of each variant: yesterday's may still be under way. */
const DAILIES_KEPT = 3;
/** An installed app keeps its PNG icons itself. */
const NAMED_FILE = new RegExp(`/static/${release.id}/[^"]+\\.(?:js|css|svg)(?=")`, "g");

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

/** Pages are kept in turn, so that none arrives late in the language before.
 * @type {Promise<unknown>} */
let keeping = Promise.resolve();

worker.addEventListener("message", (event) => {
  const { page, family, everySolver, language } = event.data ?? {};
  const solvers = Object.keys(release.solvers).filter((it) => everySolver || it === family);
  // If it fails, the page asks again on its next visit.
  keeping = keeping
    .then(() => language && followLanguage(language))
    .then(() => page && keepOpened(page))
    .catch(() => {})
    .then(() => event.ports[0]?.postMessage("done"));
  event.waitUntil(Promise.allSettled([keeping, keepSolvers(solvers)]));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (pathname.startsWith("/api/")) return;
  if (request.mode === "navigate") event.respondWith(openPage(request, pathname));
  else if (pathname.startsWith("/static/")) event.respondWith(openFile(request, pathname));
});

/** All or nothing: until this is through, the release before stays in charge, and whole. */
async function install() {
  const earlier = (await Promise.all((await earlierCaches()).map((it) => pathsIn(it, "/")))).flat();
  await keepSite(earlier);
  await keepFiles(release.files);
  const families = Object.keys(release.solvers);
  await keepSolvers(families.filter((it) => earlier.some((path) => path.endsWith(`/${it}.wasm`))));
  await worker.skipWaiting();
}

/** The server chooses the language, by the cookies. The pages hold nothing else of the player's.
 * @param {string[]} others paths that have been kept besides those from the start */
async function keepSite(others) {
  const response = await fetch(release.pages);
  if (!response.ok) throw new Error(`${release.pages} answered ${response.status}.`);
  const pages = await response.json();
  const language = response.headers.get("Content-Language");
  const rest = [...new Set(others)].filter((it) => !it.startsWith("/static/") && !(it in pages));
  await Promise.all(rest.map((path) => keepPage(path, language)));
  await keepPages(pages, response.headers);
}

/** A page's language is only the cue to ask, since it may be an old tab's or a link's.
 * @param {string} language */
async function followLanguage(language) {
  if (language !== (await languageOf(release.fallback))) await keepSite(await pathsIn(CACHE, "/"));
}

/** @param {string} path of a page that may be kept */
async function languageOf(path) {
  return (await kept(path))?.headers.get("Content-Language");
}

/** The release before this one stays, since a tab left open may yet ask for its solver. Every
 * release has its files under an address of its own, so none can be taken for another's. */
async function activate() {
  const outdated = (await earlierCaches()).slice(0, -1);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The oldest first. */
async function earlierCaches() {
  return (await caches.keys()).filter((name) => name.startsWith("paciencia-") && name !== CACHE);
}

/** In the order in which they were kept. @param {string} cache @param {string} start */
async function pathsIn(cache, start) {
  const requests = await (await caches.open(cache)).keys();
  return requests.map(({ url }) => new URL(url).pathname).filter((path) => path.startsWith(start));
}

/** @param {string} path */
async function keepOpened(path) {
  await keepPage(path, await languageOf(release.fallback));
  if (!path.startsWith("/daily/")) return;
  const dates = await pathsIn(CACHE, path.slice(0, path.lastIndexOf("/") + 1));
  for (const old of dates.slice(0, -DAILIES_KEPT))
    await (await caches.open(CACHE)).delete(old, { ignoreVary: true });
}

/** @param {string} path @param {string | null} [language] */
async function keepPage(path, language) {
  if ((await languageOf(path)) === language) return;
  const response = await fetch(`${path}?offline&lang=${language}`, { credentials: "omit" });
  if (response.status === 404) return;
  if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
  await keepPages({ [path]: await response.text() }, response.headers);
}

/**
 * The files first, so that a page that is kept is whole.
 * @param {Record<string, string>} pages their HTML, by path
 * @param {Headers} sent with them, which hold the security policy
 */
async function keepPages(pages, sent) {
  const named = Object.entries(pages).flatMap(([path, html]) => {
    // A page of any other release would ask for files that this cache cannot have.
    const files = html.match(NAMED_FILE);
    if (!files) throw new Error(`${path} is not a page of this release.`);
    return files;
  });
  await keepFiles(named);
  const headers = new Headers(sent);
  headers.set("Content-Type", "text/html; charset=utf-8");
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  const cache = await caches.open(CACHE);
  for (const [path, html] of Object.entries(pages)) {
    await cache.put(path, new Response(html, { headers }));
  }
}

/** @param {string[]} families */
function keepSolvers(families) {
  return keepFiles(families.map((family) => release.solvers[family]));
}

/** @param {string[]} files */
async function keepFiles(files) {
  const had = await pathsIn(CACHE, "/static/");
  await (await caches.open(CACHE)).addAll([...new Set(files)].filter((it) => !had.includes(it)));
}

/** @param {string} path */
function kept(path) {
  return caches.match(path, { cacheName: CACHE, ignoreVary: true });
}

/** The network first, since it brings new releases and games from other devices.
 * @param {Request} request @param {string} path @returns {Promise<Response>} */
async function openPage(request, path) {
  const fresh = fetch(request).catch(() => undefined);
  const spare = request.method === "GET" && (await kept(path));
  if (!spare) return (await fresh) ?? standIn(path);
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, NETWORK_WAIT_MS));
  const response = await Promise.race([fresh, timeout]);
  return response && response.status < 500 && response.status !== 429 ? response : spare;
}

/** For a page that is not kept, a form's answer included. Today's Daily is the latest one opened.
 * @param {string} path */
async function standIn(path) {
  const dates = path.startsWith("/daily/") ? await pathsIn(CACHE, `${path}/`) : [];
  return (await kept(dates.sort().at(-1) ?? release.fallback)) ?? Response.error();
}

/** @param {Request} request @param {string} path */
async function openFile(request, path) {
  return (await caches.match(path, { ignoreVary: true })) ?? fetch(request);
}
