// Keeps both programs and Pyxel's engine, so that they start with no connection.
const { version, files, loader, parts, pythonParts } = EXPORT;
const PATIENCE = 4000; // milliseconds for which a page may be awaited, if an older one is kept
const PREFIX = `retro ${registration.scope} `;
const SITE = `${PREFIX}site ${version}`, ENGINE = `${PREFIX}engine ${loader}`;
const OWN = files.map((name) => new URL(name, location).href);

// The loader names the Python that it runs on.
async function engineFolders(cache) {
  const source = await (await cache.match(loader))?.text();
  const python = /https?:[^"'`\s]+\/(?=pyodide\.js)/.exec(source ?? "")?.[0];
  const wheel = /[\w.-]+\.whl/.exec(source ?? "")?.[0];
  return { pyxel: new URL(".", loader).href, python, wheel };
}

// A part that does not come is tried again at the next visit.
async function keepEngine(used) {
  const cache = await caches.open(ENGINE);
  async function keep(url) {
    if (await cache.match(url)) return;
    const response = await fetch(url);
    // An answer that is left unread would hold up the others.
    await (response.ok ? cache.put(url, response) : response.body?.cancel());
  }
  await keep(loader);
  const { pyxel, python, wheel } = await engineFolders(cache);
  const wanted = [
    ...[...parts, ...(wheel ? [wheel] : [])].map((name) => pyxel + name),
    ...(python ? pythonParts.map((name) => python + name) : []),
    ...used.filter((url) => url.startsWith(pyxel) || (python && url.startsWith(python))),
  ];
  await Promise.all([...new Set(wanted)].map((url) => keep(url).catch(() => {})));
}

addEventListener("install", (event) => {
  const fresh = OWN.map((url) => new Request(url, { cache: "no-cache" }));
  const site = caches.open(SITE).then((cache) => cache.addAll(fresh));
  event.waitUntil(Promise.all([site, keepEngine([]).catch(() => {})]).then(skipWaiting));
});

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== SITE && name !== ENGINE;
  const tidy = (names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(tidy).then(() => clients.claim()));
});

addEventListener("message", (event) => event.waitUntil(keepEngine(event.data).catch(() => {})));

// Our own files come from the network if they can, so that a new export shows at once.
async function ownFile(request, url) {
  const kept = await caches.match(url, { cacheName: SITE });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const late = new Promise((answer) => setTimeout(answer, PATIENCE, kept));
  const good = (response) => (response.ok || response.type === "opaqueredirect" ? response : kept);
  const answer = await Promise.race([fresh.then(good, () => kept), late]);
  // A browser refuses a kept page that its host reached by a redirect.
  return answer.redirected ? new Response(answer.body, answer) : answer;
}

// The engine's addresses bear its version, so what is kept is never stale.
async function enginePart(request) {
  const options = { cacheName: ENGINE, ignoreSearch: true, ignoreVary: true };
  return (await caches.match(request.url, options)) ?? fetch(request);
}

addEventListener("fetch", (event) => {
  if (event.request.method !== "GET") return;
  const path = event.request.url.replace(/[?#].*/, "");
  const own = [path, `${path}index.html`, `${path}.html`].find((url) => OWN.includes(url));
  if (own) event.respondWith(ownFile(event.request, own));
  else if (!path.startsWith(registration.scope)) event.respondWith(enginePart(event.request));
});
