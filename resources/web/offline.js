// Asks the service worker to keep the programs and the engine. A page on disk can have none.
function keepForOffline() {
  if (!location.protocol.startsWith("http") || !navigator.serviceWorker) return;
  const used = performance.getEntriesByType("resource").map(({ name }) => name);
  navigator.serviceWorker.register("service-worker.js").catch(() => {});
  navigator.serviceWorker.ready.then(({ active }) => active.postMessage(used));
}
if (location.protocol.startsWith("http")) {
  const link = { rel: "manifest", href: document.currentScript.dataset.manifest };
  document.head.append(Object.assign(document.createElement("link"), link));
}
