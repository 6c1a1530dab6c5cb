// Everything that some browser lacks or refuses is tested for here, and nowhere else.
window.retroFeatures = (() => {
  // In a sandboxed frame, or with cookies blocked, merely looking at some features throws.
  function attempt(ask, otherwise = null) {
    try {
      return ask() ?? otherwise;
    } catch {
      return otherwise;
    }
  }
  const root = document.documentElement;
  const isServed = location.protocol.startsWith("http");
  const visit = attempt(() => performance.getEntriesByType("navigation")[0].type);
  const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;

  function hasWebGL() {
    const context = document.createElement("canvas").getContext("webgl");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    return Boolean(context);
  }

  return {
    storage: attempt(() => localStorage),
    tabStorage: attempt(() => sessionStorage),
    databases: attempt(() => indexedDB),
    ARCHIVED: "retro-page/archived", // This key holds the number of records in the database.
    workers: isServed ? attempt(() => navigator.serviceWorker) : null,
    isServed,
    wasReloaded: visit === "reload" || visit === "back_forward" || Boolean(document.wasDiscarded),
    // WebKit, which alone has this event, clears a site that has not been visited for a week.
    clearsStorage: "GestureEvent" in window && !isInstalled,
    askToPersist: () => attempt(() => navigator.storage.persist().catch(() => {})),
    hasWebAssembly: typeof WebAssembly === "object",
    hasWebGL: () => attempt(hasWebGL, false),
    zoom: () => window.visualViewport?.scale ?? 1,
    shape: () => attempt(() => visualViewport.width / visualViewport.height, innerWidth / innerHeight),
    fullscreen: document.fullscreenEnabled && root.requestFullscreen ? {
      isOn: () => Boolean(document.fullscreenElement),
      set: (wanted) => (wanted ? root.requestFullscreen() : document.exitFullscreen()),
    } : null,
    // A desktop's share sheet cannot save a file, so only a phone's or a tablet's is used.
    canShareFile: (file) => matchMedia("(pointer: coarse)").matches &&
      attempt(() => navigator.canShare({ files: [file] }), false),
    shareFile: (file) => navigator.share({ files: [file] }),
    // On a desktop the clipboard is the quicker way into a message.
    canShareText: () => matchMedia("(pointer: coarse)").matches && Boolean(navigator.share),
    shareText: (text) => navigator.share({ text }),
    copy: async (text) => navigator.clipboard.writeText(text),
    smoothlyScaled: (pen) => Object.assign(pen, { imageSmoothingQuality: "high" }),
    // An iPhone asks nothing, so the page's title and a notice say it too.
    askBeforeLeaving(isNeeded) {
      addEventListener("beforeunload", (event) => {
        if (!isNeeded()) return;
        event.preventDefault();
        event.returnValue = true;
      });
    },
  };
})();
