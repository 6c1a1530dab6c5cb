// Launches the program. It is unpacked and compiled while the page waits for its first tap.
(() => {
  const SCRIPT = PREPARATION; // Python, from prepare.py.txt; it may be run twice
  let python = null;

  // The loader shows its Python only after the tap, so it is noted here as it is made.
  document.addEventListener("load", ({ target }) => {
    const load = window.loadPyodide;
    if (!load || !target.src?.endsWith("/pyodide.js")) return;
    window.loadPyodide = async (...options) => (python = await load(...options));
  }, true);

  function prepare() {
    try {
      if (pyxelContext.initialized) return;
      python.runPython(SCRIPT);
      performance.mark("prepared");
      if (retroPage.isCovered) python.runPython("start.offer_backups()");
    } catch (error) {
      // Unless the page is open only for a backup, the launch will meet this fault and report it.
      if (retroPage.isCovered) retroPage.fail(String(error));
    }
  }
  // The prompt is painted first.
  addEventListener("retro-ready", () => requestAnimationFrame(() => setTimeout(prepare)));

  retroPage.launch = async ({ base64 }) => {
    await retroArchive.ready;
    retroPage.archive = base64;
    launchPyxel({ command: "run", script: `${SCRIPT}\nstart.run(make_program)`, gamepad: "disabled" });
  };
})();
