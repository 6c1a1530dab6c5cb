// localStorage holds only about 5 MB, so finished records and closed parts of a log move on to
// IndexedDB. Python cannot wait for that, so all of it is also kept in memory.
window.retroArchive = (() => {
  const { storage, databases } = retroFeatures;
  const RECORD = /^retro\/games\/[^/]+\/finished\//, PART = /\/results\.txt\/([0-9a-f]+)-/;
  const PART_SIZE = 20_000, DAY = 864e5; // No tab adds to a part that is longer or older than these.
  const PATIENCE = 15_000; // milliseconds
  const texts = new Map(), waiting = new Map();
  let database = null, writing = Promise.resolve(true), isWriteDue = false;

  const done = (request, event = "success") => new Promise((resolve, reject) => {
    request.addEventListener(event, () => resolve(request.result));
    for (const type of ["error", "abort"]) request.addEventListener(type, () => reject(request.error));
  });
  const shelf = (mode) => database.transaction("texts", mode).objectStore("texts");

  // Takes in whatever is new, such as the records that another tab has restored.
  async function load() {
    const place = shelf("readonly");
    if (texts.size) {
      const fresh = (await done(place.getAllKeys())).filter((key) => !texts.has(key));
      if (!fresh.length) return;
    }
    const [keys, values] = await Promise.all([done(place.getAllKeys()), done(place.getAll())]);
    keys.forEach((key, at) => waiting.has(key) || texts.set(key, values[at]));
    dispatchEvent(new Event("retro-archive"));
  }

  // A text leaves localStorage only once the database has it for certain.
  async function write() {
    isWriteDue = false;
    const batch = [...waiting];
    try {
      const transaction = database.transaction("texts", "readwrite", { durability: "strict" });
      const place = transaction.objectStore("texts");
      for (const [key, text] of batch) text === null ? place.delete(key) : place.put(text, key);
      await done(transaction, "complete");
      storage.setItem(retroFeatures.ARCHIVED, [...texts.keys()].filter((key) => RECORD.test(key)).length);
    } catch {
      return (archive.isWorking = false);
    }
    for (const [key, text] of batch) {
      if (storage.getItem(key) === text) storage.removeItem(key);
      if (waiting.get(key) === text) waiting.delete(key);
    }
    archive.backlog = [...waiting.values()].reduce((sum, text) => sum + (text?.length ?? 0), 0);
    return (archive.isWorking = true);
  }

  const archive = {
    texts,
    isLoaded: false,
    isWorking: false,
    backlog: 0, // So many characters have yet to reach the database.
    takes(key, text) {
      const born = parseInt(PART.exec(key)?.[1], 16) * 1000;
      const isClosed = PART.test(key) && (text.length > PART_SIZE || Date.now() - born > DAY);
      return archive.isWorking && (RECORD.test(key) || isClosed);
    },
    // With null, the text is removed.
    put(key, text) {
      text === null ? texts.delete(key) : texts.set(key, text);
      waiting.set(key, text);
      archive.backlog += text?.length ?? 0;
      if (!isWriteDue) writing = writing.then(write);
      isWriteDue = true;
    },
    // Resolves to whether everything is in the database.
    flush: () => (waiting.size ? (writing = writing.then(write)) : Promise.resolve(true)),
  };

  async function open() {
    const request = databases.open("retro", 1);
    request.addEventListener("upgradeneeded", () => request.result.createObjectStore("texts"));
    database = await done(request);
    await load();
    archive.isLoaded = archive.isWorking = true;
    for (const key of Object.keys(storage)) {
      const text = storage.getItem(key);
      if (text !== null && archive.takes(key, text)) archive.put(key, text);
    }
  }
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  archive.ready = Promise.race([open().catch(() => {}), late]);

  const reload = () => archive.isLoaded && load().catch(() => {});
  addEventListener("storage", ({ key, newValue }) => {
    if (key === retroFeatures.ARCHIVED) reload();
    else if (newValue !== null && (RECORD.test(key) || PART.test(key))) texts.set(key, newValue);
  });
  for (const type of ["pageshow", "visibilitychange"]) addEventListener(type, reload, true);
  return archive;
})();
