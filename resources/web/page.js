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

  // Left alone, a dropped file would replace the page.
  const MOST_BYTES = 100e6 + 1; // enough for the program to see that a file is too large
  addEventListener("dragover", (event) => event.preventDefault(), true);
  addEventListener("drop", (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    const file = event.dataTransfer.files[0];
    const hand = (bytes) =>
      dispatchEvent(new CustomEvent("picturedrop", { detail: { name: file.name, bytes } }));
    file?.slice(0, MOST_BYTES).arrayBuffer().then(hand, () => hand(new ArrayBuffer(0)));
  }, true);

  // A full screen ignores the viewport, so one that is too small either way up is not filled.
  // The browser may also refuse, as it does when nothing has just been clicked.
  window.fillScreen = (wanted) => {
    const refused = () => {};
    if (!wanted) {
      if (document.fullscreenElement) document.exitFullscreen().catch(refused);
    } else if (Math.min(screen.width, screen.height) >= width) {
      document.documentElement.requestFullscreen?.().catch(refused);
    }
  };

  addEventListener("load", () => {
    document.documentElement.classList.toggle("offline", typeof launchPyxel === "undefined");
  });
})();
