/**
 * A page loads one bundle, and names the modules in it that are to run. Over HTTP/1.1 a browser
 * fetches six files at a time, so shared chunks would cost more in round trips than they saved.
 *
 * @param {Record<string, () => Promise<unknown>>} modules
 */
export function runNamedModules(modules) {
  // The first module that a page names is what it waits for. The others let the browser paint first.
  document.querySelectorAll("template[data-module]").forEach((marker, index) => {
    const name = marker.getAttribute("data-module") ?? "";
    if (!modules[name]) throw new Error(`This page's bundle has no module ${name}.`);
    marker.remove();
    if (index === 0) modules[name]();
    else setTimeout(modules[name]);
  });
}
