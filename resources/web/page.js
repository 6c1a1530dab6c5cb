// Makes a browser behave like a window. This runs before Pyxel's loader.
(() => {
  const { width, height } = document.currentScript.dataset;
  const LEAST_WIDTH = 640;

  // The engine crops a picture that does not fit, so a phone is told to be just large enough.
  // That also brings the engine's scale close to a whole number, and evens the pixels.
  const viewport = document.querySelector('meta[name="viewport"]');
  const scale = Math.ceil(LEAST_WIDTH / width);
  function fit() {
    if (!visualViewport.height) return;
    const shape = visualViewport.width / visualViewport.height;
    const needed = Math.ceil(scale * Math.max(width, height * shape));
    const declared = Number(/^width=(\d+), user-scalable=no$/.exec(viewport.content)?.[1]);
    // Sizes are rounded, so an exact test could chase itself for ever.
    if (declared !== needed && declared !== needed + 1) {
      viewport.content = `width=${needed}, user-scalable=no`;
    }
  }
  fit();
  addEventListener("resize", fit);
  addEventListener("load", fit);
  // The loader may write a viewport of its own.
  new MutationObserver(fit).observe(viewport, { attributes: true });

  // The engine goes by a key's character. Give the top row its digits, as on AZERTY it has none
  // unshifted, and another alphabet's keys their Latin letters.
  function latinKey({ code, key }) {
    const [, digit, letter] = /^(?:Digit(.)|Key(.))$/.exec(code) ?? [];
    return digit ?? (letter && /^[^\0-\u024f]$/u.test(key) ? letter.toLowerCase() : key);
  }
  for (const type of ["keydown", "keyup"]) {
    addEventListener(type, (event) => {
      Object.defineProperty(event, "key", { value: latinKey(event) });
    }, true);
  }

  // These keys are the programs'. F11, F12 and most shortcuts stay the browser's.
  const OURS = /^(F[1-9]|F10|Tab|Backspace|Enter|Arrow.*|Page.*|Home|End| |'|\/)$/;
  const THEIRS = /^F1[12]$/;
  addEventListener("keydown", (event) => {
    const shortcut = event.ctrlKey || event.metaKey;
    if (/^(Control|Meta|Alt|Shift)$/.test(event.key)) return;
    if (shortcut && /^[zy]$/i.test(event.key)) event.preventDefault();
    else if (shortcut || event.altKey || THEIRS.test(event.key)) event.stopImmediatePropagation();
    else if (OURS.test(event.key)) event.preventDefault();
  }, true);
  addEventListener("contextmenu", (event) => event.preventDefault(), true);

  // What the program asks of the page.
  const page = (window.retroPage = { touch: false, fullscreenPending: false });
  for (const type of ["pointerdown", "pointermove"]) {
    addEventListener(type, ({ pointerType }) => (page.touch = pointerType === "touch"), true);
  }

  // A full screen ignores the viewport, so one that is too small either way up is not filled.
  // The browser may also refuse, as it does when nothing has just been clicked.
  page.setFullscreen = async (wanted) => {
    page.fullscreenPending = true;
    try {
      if (!wanted) await document.exitFullscreen();
      else if (Math.min(screen.width, screen.height) >= width) {
        await document.documentElement.requestFullscreen();
      }
    } catch {
      // The program finds out, and corrects its setting.
    }
    page.fullscreenPending = false;
  };
})();
