// Asks the service worker to keep the programs and the engine. A page on disk can have none.
function keepForOffline() {
  const { workers } = retroFeatures;
  const used = performance.getEntriesByType("resource").map(({ name }) => name);
  workers?.register("service-worker.js").catch(() => {});
  workers?.ready.then(({ active }) => active.postMessage(used), () => {});
}
if (retroFeatures.isServed) {
  const link = { rel: "manifest", href: document.currentScript.dataset.manifest };
  document.head.append(Object.assign(document.createElement("link"), link));
}
