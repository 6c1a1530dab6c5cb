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
    } catch {
      // The launch will meet the same fault, and report it.
    }
  }
  // The prompt is painted first.
  addEventListener("retro-ready", () => requestAnimationFrame(() => setTimeout(prepare)));

  retroPage.launch = ({ base64 }) => {
    retroPage.archive = base64;
    launchPyxel({ command: "run", script: `${SCRIPT}\nstart.run(make_program)`, gamepad: "disabled" });
  };
})();
