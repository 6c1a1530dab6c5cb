// Sizes the engine's canvas. The engine crops a picture that is larger than its canvas, so in a small
// window a large canvas is shown shrunk.
(() => {
  const [width, height] = ["width", "height"].map((side) => Number(document.currentScript.dataset[side]));
  // On a phone the picture is drawn at this width, which is a whole number of its dots.
  const WIDTH = 640;
  // The heights that the monitor can give it: that of square dots, 4:3, and the tallest.
  const HEIGHTS = [height * WIDTH / width, 480, 512].filter((each) => each >= height * WIDTH / width);

  // Each of these gives the canvas's size, and the scale at which it is shown.
  function onDesktop(across, down) {
    const scale = Math.min(1, across / width, down / height);
    return [Math.ceil(across / scale), Math.ceil(down / scale), scale];
  }
  function onPhone(across, down) {
    const { below, beside } = retroPage.roomForButtons, tallest = HEIGHTS.at(-1);
    if (across / down > WIDTH / tallest) {
      const tall = HEIGHTS.find((each) => across - WIDTH * down / each >= 2 * beside) ?? tallest;
      return [Math.ceil(across * tall / down), tall, down / tall];
    }
    // The picture is in the middle of the canvas, so a shorter canvas lifts it.
    const scale = across / WIDTH, spare = down - tallest * scale;
    const above = Math.max(0, Math.min(spare / 2, spare - below));
    return [WIDTH, tallest + 2 * Math.floor(above / scale), scale];
  }

  function fit() {
    const canvas = document.querySelector("canvas");
    const { clientWidth, clientHeight } = document.documentElement;
    if (!canvas || !clientWidth || !clientHeight) return;
    const isPhone = retroPage.wantsButtons();
    const [across, down, scale] = (isPhone ? onPhone : onDesktop)(clientWidth, clientHeight);
    retroPage.shrinking = scale;
    canvas.style.cssText = scale === 1 && !isPhone ? "" : `
      width: ${across}px; height: ${down}px; transform: scale(${scale}); transform-origin: 0 0;
      image-rendering: ${isPhone && scale * devicePixelRatio >= 1 ? "pixelated" : "auto"}`;
    // The engine measures its canvas and its mouse as they look, and must not see the shrinking.
    canvas.getBoundingClientRect = () => new DOMRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  }
  for (const type of ["resize", "load", "retro-ready"]) addEventListener(type, fit, true);

  function unshrink(event) {
    if (retroPage.shrinking === 1) return;
    for (const name of ["clientX", "clientY"]) {
      Object.defineProperty(event, name, { value: event[name] / retroPage.shrinking });
    }
  }
  for (const type of ["mousedown", "mousemove", "mouseup"]) addEventListener(type, unshrink, true);

  // A phone's picture fills the screen's width or height already.
  retroPage.canFillScreen &&= Math.min(screen.width, screen.height) >= width;

  // The loader writes a viewport of its own, which forbids zooming.
  const viewport = document.querySelector('meta[name="viewport"]'), ours = viewport.content;
  new MutationObserver(() => viewport.content === ours || (viewport.content = ours))
    .observe(viewport, { attributes: true });

  // The loader's grey would show around a canvas that is shorter than the window.
  document.head.append(Object.assign(document.createElement("style"), {
    textContent: "html div#pyxel-screen { background: #000; overflow: hidden; }",
  }));
})();
