// On a phone, shows the program's small buttons again beside the picture, at a finger's size.
(() => {
  const { FINGER } = retroPage;
  const GAP = 6, MARGIN = 4, CLEAR_OF_PICTURE = 14, NARROWEST = 60, WIDEST = 3 * FINGER; // in points
  const LARGEST_TYPE = 14, SMALLEST_TYPE = 9;
  const SETTLING = 400; // milliseconds for which a button that has just appeared takes no tap
  const bar = Object.assign(document.createElement("nav"), { id: "buttons" });
  const coarse = matchMedia("(pointer: coarse)");
  let layout = "", changedAt = 0, picture = null;

  retroPage.wantsButtons = () => coarse.matches;
  // The picture leaves this much: four rows below it, or a column at each side.
  retroPage.roomForButtons = { below: CLEAR_OF_PICTURE + 4 * (FINGER + GAP), beside: NARROWEST + 2 * MARGIN };

  // The engine must not take these for taps on its picture.
  for (const type of ["touchstart", "touchend", "mousedown", "mouseup", "pointerdown", "pointerup"]) {
    bar.addEventListener(type, (event) => event.stopPropagation());
  }
  bar.addEventListener("click", ({ target, timeStamp }) => {
    if (target.name && timeStamp - changedAt > SETTLING) retroPage.useSpot(target.name);
  });

  // Each of these gives the grid's style, or nothing if the buttons do not fit there.
  function below(count, top, width, height) {
    const rows = Math.floor((height - top) / (FINGER + GAP)), columns = Math.max(4, Math.ceil(count / rows));
    return rows > 0 && width / columns >= NARROWEST + GAP && `
      inset: ${top}px ${GAP}px 0; gap: ${GAP}px; align-content: start;
      grid: auto-flow ${FINGER}px / repeat(${columns}, minmax(0, 1fr))`;
  }
  function beside(count, side, height) {
    const columns = Math.ceil(count / 2 / Math.floor(height / (FINGER + 1))) || 1; // at each side
    const width = Math.min(WIDEST, (side - MARGIN) / columns - MARGIN), rows = Math.ceil(count / 2 / columns);
    const gap = Math.min(GAP, (height - rows * FINGER) / rows);
    const half = `${width}px `.repeat(columns - 1);
    return width >= NARROWEST - 1 && `
      inset: 0 ${MARGIN}px; gap: ${gap}px ${MARGIN}px; align-content: center;
      grid: auto-flow ${FINGER}px / ${half} 1fr ${width}px ${half}; --width: ${width}px`;
  }

  function arrange() {
    if (!picture) return;
    const [left, top, , height] = picture.map((length) => length * retroPage.shrinking);
    const { clientWidth, clientHeight } = document.documentElement, count = bar.children.length;
    bar.style.cssText = below(count, top + height + CLEAR_OF_PICTURE, clientWidth, clientHeight) ||
      beside(count, left, clientHeight) || "display: none";
    for (const button of bar.children) {
      for (let size = LARGEST_TYPE; size >= SMALLEST_TYPE; size--) {
        button.style.cssText = `font-size: ${size}px; letter-spacing: ${size < LARGEST_TYPE ? -0.05 : 0}em`;
        if (button.scrollWidth <= button.clientWidth && button.scrollHeight <= button.clientHeight) break;
      }
    }
  }
  addEventListener("resize", arrange);

  retroPage.showButtons = (text) => {
    let buttons;
    [picture, buttons] = JSON.parse(text);
    const names = buttons.map(([name]) => name).join();
    if (names !== layout) {
      [layout, changedAt] = [names, performance.now()];
      bar.replaceChildren(...buttons.map(() => document.createElement("button")));
    }
    buttons.forEach(([name, label, enabled, lit], place) => {
      const textContent = label.replace(": ", ":\n");
      const look = { name, textContent, disabled: !enabled, className: lit ? "lit" : "" };
      Object.assign(bar.children[place], look);
    });
    if (!bar.isConnected) document.documentElement.append(bar);
    arrange();
  };

  document.head.append(Object.assign(document.createElement("style"), { textContent: `
    #buttons { position: fixed; z-index: 10; display: grid; pointer-events: none; }
    #buttons button {
      width: var(--width, auto); padding: 0; overflow: hidden;
      border: 2px solid; border-color: #7af #114 #114 #7af; border-radius: 0;
      background: #238; color: #fff; font: bold 14px/1.1 monospace; white-space: pre-line;
      pointer-events: auto;
    }
    .calc #buttons button { border-color: #0aa; background: #0aa; color: #000; }
    html #buttons button:disabled { opacity: 0.4; }
    html #buttons button.lit, html #buttons button:enabled:active { background: #fc2; color: #000; }` }));
})();
