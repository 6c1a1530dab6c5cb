// Lays a real, transparent button over each spot, and keeps the focus on a sensible one.
(() => {
  const { main, heading, spots, element } = retroNarration;
  const BOUNCE = 400, LINGER = 250; // milliseconds
  const buttons = new Map(), groups = new Map(); // by name
  const lastUsed = new Map(); // by a screen's title: where the focus goes on coming back to it
  const presses = [];
  let shown = [], settled = { title: null, offered: "", controls: [] }; // when input was last taken
  let pressedAt = -Infinity, movedTo = null, touched = { timeStamp: -Infinity };

  // Moving an element would take the focus from it, so the others are moved around that one.
  function arrange(parent, wanted) {
    for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
    wanted.forEach((child, place) => {
      if (!child.contains(document.activeElement) || child.parentNode !== parent) {
        if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
      } else {
        while (parent.children[place] !== child) parent.append(parent.children[place]);
      }
    });
  }
  function set(target, name, value) {
    if (target.getAttribute(name) !== String(value)) target.setAttribute(name, value);
  }

  function buttonFor({ name, label, rect: [x, y, width, height], enabled, pressed }) {
    const [across, down] = retroPage.reading.size;
    // Only a button that has been seen pressed is called a toggle. Firefox notices that only in a new one.
    const becomesToggle = pressed && !buttons.get(name)?.hasAttribute("aria-pressed");
    if (!buttons.has(name) || becomesToggle) buttons.set(name, element("button", { name }));
    const button = buttons.get(name);
    set(button, "aria-label", label || name);
    set(button, "aria-disabled", !enabled); // A button that is truly disabled loses the focus.
    if (pressed || button.hasAttribute("aria-pressed")) set(button, "aria-pressed", pressed);
    set(button, "style", `left: ${100 * x / across}%; top: ${100 * y / down}%; ` +
      `width: ${100 * width / across}%; height: ${100 * height / down}%; z-index: ${across * down - width * height}`);
    return button;
  }

  function show(controls, focusOn) {
    const members = new Map(controls.map(({ group }) => [group, []]));
    for (const control of controls) members.get(control.group).push(buttonFor(control));
    for (const name of members.keys()) {
      if (!groups.has(name)) groups.set(name, element("div", { role: "group", "aria-label": name }));
    }
    // A button that has gone stays until the focus has left it.
    const leaving = document.activeElement, home = leaving?.parentNode;
    const isLeaving = home?.parentNode === spots && ![...members.values()].flat().includes(leaving);
    const wanted = [...members.keys()].map((name) => groups.get(name));
    arrange(spots, isLeaving && !wanted.includes(home) ? [...wanted, home] : wanted);
    for (const [name, inGroup] of members) {
      arrange(groups.get(name), isLeaving && groups.get(name) === home ? [...inGroup, leaving] : inGroup);
    }
    if (focusOn !== undefined) focus(buttons.get(focusOn));
    for (const name of groups.keys()) if (!members.has(name)) groups.delete(name);
    for (const name of buttons.keys()) if (!controls.some((each) => each.name === name)) buttons.delete(name);
    if (isLeaving) retire(leaving, wanted.includes(home) ? leaving : home);
    shown = controls;
  }
  // Orca does not say where the focus has gone if the button that had it is removed at once.
  function retire(button, outermost) {
    button.removeAttribute("name");
    set(button, "aria-disabled", true);
    setTimeout(() => outermost.remove(), LINGER);
  }
  function focus(target) {
    if (target === document.activeElement) return;
    target.focus({ preventScroll: true });
    movedTo = target;
  }
  spots.addEventListener("focusout", () => (movedTo = null));

  // The engine centres its screen on the canvas, and fit.js may have shrunk the canvas.
  function place() {
    const canvas = document.querySelector("canvas");
    if (!retroPage.reading || !canvas?.clientWidth) return;
    const { picture, size: [across, down] } = retroPage.reading, { clientWidth, clientHeight } = canvas;
    const box = Element.prototype.getBoundingClientRect.call(canvas), shrinking = box.width / clientWidth;
    const scale = Math.max(1, Math.min(clientWidth / across, clientHeight / down));
    const [x, y, width, height] = picture ?? [0, 0, scale * across, scale * down];
    const left = x + (clientWidth - (picture ? Math.max(clientWidth, across) : width)) / 2;
    const top = y + (clientHeight - (picture ? Math.max(clientHeight, down) : height)) / 2;
    set(spots, "style", `left: ${box.left + left * shrinking}px; top: ${box.top + top * shrinking}px; ` +
      `width: ${width * shrinking}px; height: ${height * shrinking}px`);
  }

  // The name of the control that should have the focus.
  function nextFocus(here, { title, offered, controls }) {
    const usable = controls.filter(({ enabled }) => enabled);
    const ifUsable = (wanted) => usable.find(({ name }) => name === wanted)?.name;
    if (title !== settled.title) return ifUsable(offered) ?? ifUsable(lastUsed.get(title)) ?? usable[0].name;
    if (offered !== settled.offered && ifUsable(offered)) return offered; // Enter uses it, as in the program.
    if (controls.some(({ name }) => name === here.name)) return here.name;
    // Its place is taken by a neighbour in its group, unless something new has come before them.
    const isNew = ({ name }) => !settled.controls.some((each) => each.name === name);
    const heir = usable.find((each) => isNew(each) || each.group === here.group);
    if (heir?.group !== here.group) return ifUsable(offered) ?? (heir ?? usable[0]).name;
    return neighbour(here, usable);
  }
  function neighbour(here, controls) {
    const inGroup = (some) => some.filter(({ group }) => group === here.group);
    return (inGroup(controls)[inGroup(shown).indexOf(here)] ?? inGroup(controls).at(-1))?.name;
  }

  addEventListener("retro-reading", () => {
    // A spot on CALC's key bar that only repeats another needs no second button.
    const controls = retroPage.reading.controls.filter(({ name }) => !name.startsWith("bar-"));
    const reading = { ...retroPage.reading, controls: [...controls] };
    const usable = controls.filter(({ enabled }) => enabled);
    // A locked table may still offer one way out.
    const isLocked = !usable.length || (usable.length === 1 && controls.length > 2 &&
      reading.title === settled.title && usable[0].name !== reading.offered);
    const here = shown.find(({ name }) => buttons.get(name) === document.activeElement);
    let focusOn = here?.name;
    if (here && !isLocked) {
      focusOn = nextFocus(here, reading);
    } else if (here && !controls.some(({ name }) => name === here.name)) {
      // The focus leaves a card at once, because a later move would cut off the news.
      const isOneOfMany = reading.title === settled.title && here.name !== settled.offered;
      focusOn = (isOneOfMany && neighbour(here, controls)) || here.name;
      // Otherwise the button that has gone holds it until there is something to move it to.
      const before = shown.slice(0, shown.indexOf(here)).map(({ name }) => name);
      const at = controls.findLastIndex(({ name }) => before.includes(name)) + 1;
      if (focusOn === here.name) controls.splice(at, 0, { ...here, enabled: false });
    }
    place();
    show(controls, focusOn);
    if (!isLocked) settled = reading;
    if (retroPage.wantsFocus) focus(heading);
    retroPage.wantsFocus = false;
  });
  addEventListener("resize", () => requestAnimationFrame(place));

  // A screen reader's click comes with presses of a mouse or a finger, which are not for the engine.
  for (const type of ["mousedown", "mouseup", "touchstart", "touchend", "pointerdown", "pointerup"]) {
    main.addEventListener(type, (event) => event.stopPropagation());
  }
  // A press on the picture gives the keys back to the program.
  for (const type of ["mousedown", "touchstart"]) {
    addEventListener(type, (event) => {
      if (event.target.localName !== "canvas") return;
      touched = event;
      if (main.contains(document.activeElement)) document.activeElement.blur();
    }, true);
  }
  spots.addEventListener("click", ({ target, timeStamp }) => {
    if (!target.name || timeStamp < retroPage.listensFrom()) return;
    // A double tap may reach the picture as a touch before it reaches the button as a click.
    const isEcho = touched.type === "touchstart" && timeStamp - touched.timeStamp < BOUNCE;
    // A key that bounces is not meant for the button that its first press brought the focus to.
    const isBounce = target === movedTo && timeStamp - pressedAt < BOUNCE;
    target.focus({ preventScroll: true });
    if (isEcho || isBounce) return;
    [pressedAt, movedTo] = [timeStamp, null];
    lastUsed.set(retroPage.reading.title, target.name);
    presses.push(target.name);
  });

  retroPage.takePress = () => presses.shift() ?? "";
  retroPage.focusButtons = () => {
    const { offered } = retroPage.reading;
    const usable = shown.filter(({ enabled }) => enabled);
    focus(buttons.get((usable.find(({ name }) => name === offered) ?? usable[0])?.name) ?? heading);
  };
})();
