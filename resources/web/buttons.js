// On a phone, shows the program's small buttons again beside the picture, at a finger's size.
(() => {
  const FINGER = 44, GAP = 6; // in the phone's own points
  const SETTLING = 400; // milliseconds for which a button that has just appeared takes no tap
  const bar = Object.assign(document.createElement("nav"), { id: "buttons" });
  const coarse = matchMedia("(pointer: coarse)");
  let layout = "", changedAt = 0;

  retroPage.wantsButtons = () => coarse.matches;

  // The engine must not take these for taps on its picture.
  for (const type of ["touchstart", "touchend", "mousedown", "mouseup", "pointerdown", "pointerup"]) {
    bar.addEventListener(type, (event) => event.stopPropagation());
  }
  bar.addEventListener("click", ({ target, timeStamp }) => {
    if (target.name && timeStamp - changedAt > SETTLING) retroPage.useSpot(target.name);
  });

  retroPage.showButtons = (text) => {
    const [[left, top, , height], buttons] = JSON.parse(text);
    const point = 1 / retroFeatures.zoom(), room = 2 * (FINGER + GAP) * point;
    bar.className = top >= room ? "below" : left >= 0.7 * room ? "beside" : "nowhere";
    const lengths = { point, finger: FINGER * point, gap: GAP * point, left, bottom: top + height };
    for (const name in lengths) bar.style.setProperty(`--${name}`, `${lengths[name]}px`);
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
  };
})();
