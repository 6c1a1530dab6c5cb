// All that the program sees of a browser. The other scripts add to this object.
window.retroPage = (() => {
  const { storage, tabStorage, fullscreen } = retroFeatures;
  const archive = window.retroArchive; // A page straight from `pyxel app2html` has none.
  const MOST_BACKLOG = 200_000; // characters
  const BOOKMARK = `retro/${location.pathname}${location.search}`;
  const ASKED = "retro-page/asked-to-persist";
  const SPARE_ROOM = 400_000; // characters; several hundred finished games
  let tapped = "", touch = false, fullscreenPending = false, hasAskedToPersist = false;
  let keys = null, logChanges = 0; // Listing thousands of keys is slow, so the list is kept.

  // The result is "", or the cause of the failure.
  function change(place, act) {
    try {
      act(place);
      return "";
    } catch (error) {
      return /quota/i.test(`${error.name} ${error.message}`) ? "full" : "refused";
    }
  }

  // Firefox puts the question to the player, so it is asked once. Safari decides anew each time.
  function askToPersist() {
    hasAskedToPersist = true;
    change(storage, (place) => {
      if (place.getItem(ASKED) && !retroFeatures.clearsStorage) return;
      place.setItem(ASKED, "yes");
      retroFeatures.askToPersist();
    });
  }

  const page = {
    query: location.search,
    hasStorage: change(storage, (place) => place.getItem("")) === "",
    canFillScreen: Boolean(fullscreen),
    wantsLessMotion: matchMedia("(prefers-reduced-motion: reduce)").matches,
    programUsesTab: false, // to move among its own spots
    wantsFocus: false, // The player began with the page's own button, and will go on with its buttons.
    isShown: false, // the program has drawn its first frame
    unsaved: "", // why something could not be saved

    read: (key) => storage.getItem(key) ?? archive?.texts.get(key),
    keys(prefix) {
      if (keys?.size !== storage.length) keys = new Set(Object.keys(storage));
      const found = [...keys, ...(archive?.texts.keys() ?? [])].filter((key) => key.startsWith(prefix));
      return JSON.stringify([...new Set(found)]);
    },
    logChanges: () => logChanges,
    lacksArchive: () => !archive?.isLoaded && storage.getItem(retroFeatures.ARCHIVED) !== null,
    remove(key) {
      if (archive?.texts.has(key)) archive.put(key, null);
      return change(storage, (place) => (place.removeItem(key), keys?.delete(key)));
    },
    write(key, text) {
      if (!hasAskedToPersist) askToPersist();
      const isForArchive = archive?.takes(key, text);
      // A restore writes far more than localStorage holds, and waits for the database at its end.
      const failure = isForArchive && archive.backlog + text.length > MOST_BACKLOG
        ? change(storage, (place) => (place.removeItem(key), keys?.delete(key)))
        : change(storage, (place) => (place.setItem(key, text), keys?.add(key)));
      if (isForArchive && !failure) archive.put(key, text);
      return failure;
    },
    // Browsers differ in what they allow and how they count it, so the room is tried.
    isNearlyFull() {
      const failure = change(storage, (place) => place.setItem("retro-room", " ".repeat(SPARE_ROOM)));
      page.remove("retro-room");
      return failure === "full";
    },

    fragment: () => location.hash,
    watchFragment: (changed) => addEventListener("hashchange", () => changed()),
    bookmark() {
      let text = "";
      change(tabStorage, (place) => (text = place.getItem(BOOKMARK) ?? ""));
      return text;
    },
    keepBookmark: (text) => change(tabStorage, (place) => place.setItem(BOOKMARK, text)),
    forgetBookmark: () => change(tabStorage, (place) => place.removeItem(BOOKMARK)),

    // What the program asks at every frame.
    state() {
      const canvas = document.querySelector("canvas");
      const hasCanvas = canvas?.clientHeight > 0;
      const density = devicePixelRatio * retroFeatures.zoom() * page.shrinking;
      return JSON.stringify({
        hidden: document.hidden || page.isCovered,
        size: hasCanvas ? [canvas.clientWidth, canvas.clientHeight] : [innerWidth, innerHeight],
        even_pixels: density >= 1 && Math.abs(density - Math.round(density)) < 0.001,
        fullscreen: fullscreenPending ? null : Boolean(fullscreen?.isOn()),
        touch,
        wants_buttons: page.wantsButtons(),
      });
    },
    shrinking: 1, // of a picture that is larger than the window
    wantsButtons: () => false, // buttons.js replaces this
    takeTouches: () => "[]", // touch.js replaces this
    // The page's own buttons use a spot by its name, and the program takes that at its next frame.
    useSpot: (name) => (tapped = name),
    takeTap: () => [tapped, (tapped = "")][0],

    async setFullscreen(wanted) {
      fullscreenPending = true;
      try {
        if (page.canFillScreen) await fullscreen.set(wanted);
      } catch {
        // A browser refuses when nothing has just been clicked. The program corrects its setting.
      }
      fullscreenPending = false;
    },

    // A tab may be closed without warning once it is hidden.
    start(save, takePicture) {
      document.addEventListener("visibilitychange", () => document.hidden && save());
      addEventListener("pagehide", () => save());
      retroFeatures.askBeforeLeaving(() => {
        if (page.hasFailed) return false;
        save();
        return page.unsaved !== "";
      });
      page.takePicture = takePicture;
    },
    shown() {
      // The frame reaches the screen only when the browser next paints.
      requestAnimationFrame(() => (page.shownAt = performance.now()));
      page.isShown = true;
      dispatchEvent(new Event("retro-shown"));
    },
    shownAt: Infinity,
    hasFailed: false,
    isCovered: false, // by a dialogue of ours
    uncoveredAt: 0,
  };

  // A link that is opened anew is followed, even if the page is reloaded before it has started.
  if (!retroFeatures.wasReloaded) page.forgetBookmark();
  addEventListener("hashchange", () => page.isShown || page.forgetBookmark());
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (oldValue === null || newValue === null) keys = null;
    if (key?.includes("/results.txt")) logChanges++;
  });
  // A page that was hidden, or kept for the Back button, may have missed those events.
  for (const type of ["pageshow", "visibilitychange", "retro-archive"]) {
    addEventListener(type, () => ((keys = null), logChanges++), true);
  }
  for (const type of ["pointerdown", "pointermove"]) {
    addEventListener(type, ({ pointerType }) => (touch = pointerType === "touch"), true);
  }
  return page;
})();
