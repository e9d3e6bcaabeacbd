// The page's side of the service worker.

/** Have the service worker keep this page. Without one, only reloading needs the network. */
export async function prepareForOffline() {
  try {
    const workers = navigator.serviceWorker;
    const keep = () => workers.controller?.postMessage({ keep: location.pathname });
    workers.addEventListener("controllerchange", keep);
    await workers.register("/service-worker.js");
    (await workers.ready).active?.postMessage({ keep: location.pathname });
  } catch {
    // Plain HTTP and private windows have none, and registering fails while offline.
  }
}
