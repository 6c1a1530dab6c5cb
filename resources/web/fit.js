// The engine crops a picture that is larger than its canvas, so the canvas is never that small.
(() => {
  const { width, height } = document.currentScript.dataset;
  const LEAST_WIDTH = 640;

  // A phone is told to be just large enough. That also brings the engine's scale close to a whole
  // number, and evens the pixels.
  const viewport = document.querySelector('meta[name="viewport"]');
  const scale = Math.ceil(LEAST_WIDTH / width);
  function fitViewport() {
    const needed = Math.ceil(scale * Math.max(width, height * retroFeatures.shape()));
    const declared = Number(/^width=(\d+), user-scalable=no$/.exec(viewport.content)?.[1]);
    // Sizes are rounded, so an exact test could chase itself for ever.
    if (Number.isFinite(needed) && declared !== needed && declared !== needed + 1) {
      viewport.content = `width=${needed}, user-scalable=no`;
    }
  }

  // A desktop's window or a frame ignores that, so there a large canvas is shown shrunk.
  function fitCanvas() {
    const canvas = document.querySelector("canvas");
    const { clientWidth, clientHeight } = document.documentElement;
    if (!canvas || !clientWidth || !clientHeight) return;
    const shrinking = Math.min(1, clientWidth / width, clientHeight / height);
    const [across, down] = [clientWidth, clientHeight].map((side) => Math.ceil(side / shrinking));
    retroPage.shrinking = shrinking;
    canvas.style.cssText = shrinking === 1 ? "" : `
      width: ${across}px; height: ${down}px; image-rendering: auto;
      transform: scale(${shrinking}); transform-origin: 0 0`;
    // The engine measures its canvas and its mouse as they look, and must not see the shrinking.
    canvas.getBoundingClientRect = () => new DOMRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  }
  function unshrink(event) {
    if (retroPage.shrinking === 1) return;
    for (const point of event.changedTouches ? [...event.changedTouches, ...event.touches] : [event]) {
      for (const name of ["clientX", "clientY"]) {
        const value = point[name] / retroPage.shrinking;
        if (!Object.hasOwn(point, name)) Object.defineProperty(point, name, { value });
      }
    }
  }
  for (const type of ["mousedown", "mousemove", "mouseup", "touchstart", "touchmove", "touchend"]) {
    addEventListener(type, unshrink, true);
  }

  // A full screen ignores a phone's viewport too, and would leave no room for its buttons.
  retroPage.canFillScreen &&= Math.min(screen.width, screen.height) >= width;

  function fit() {
    fitViewport();
    fitCanvas();
  }
  fit();
  for (const type of ["resize", "load", "retro-ready"]) addEventListener(type, fit, true);
  // The loader writes a viewport of its own.
  new MutationObserver(fitViewport).observe(viewport, { attributes: true });
})();
