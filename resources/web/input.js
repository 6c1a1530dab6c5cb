// Decides which keys and clicks reach the engine. It listens before the engine does.
(() => {
  // These keys are the programs'. F11, F12 and most shortcuts stay the browser's.
  const OURS = /^(F[1-9]|F10|Tab|Backspace|Enter|Arrow.*|Page.*|Home|End| |'|\/)$/;
  const THEIRS = /^F1[12]$/, SHIFTS = /^(Control|Meta|Alt|Shift)$/;
  const held = new Map(); // by code: the keys that the engine has seen go down

  // Input that waited in the browser during the start was not meant for the program. Nor was the
  // second half of a double click on the prompt.
  const DOUBLE_CLICK = 500; // milliseconds
  let startedAt = 0;
  const isAtPrompt = () => Boolean(window.pyxelContext?.resolveInput);
  retroPage.listensFrom = () => Math.max(retroPage.shownAt, Math.max(startedAt, retroPage.uncoveredAt) + DOUBLE_CLICK);
  retroPage.begin = ({ timeStamp }) => {
    startedAt = timeStamp;
    window.pyxelContext?.resolveInput?.();
  };
  const isOurPage = () => retroPage.hasFailed || retroPage.isCovered;
  const isForProgram = (event) => event.timeStamp >= retroPage.listensFrom() && !isOurPage();

  // The engine goes by a key's character. Give the top row its digits, as on AZERTY it has none
  // unshifted, and another alphabet's keys their Latin letters.
  function latinKey({ code, key }) {
    const [, digit, letter] = /^(?:Digit(.)|Key(.))$/.exec(code) ?? [];
    return digit ?? (letter && /^[^\0-\u024f]$/u.test(key) ? letter.toLowerCase() : key);
  }

  // macOS reports no release while Cmd is down, and the engine ignores a key that it thinks is held.
  function releaseAll() {
    for (const { code, key, keyCode, location } of [...held.values()]) {
      const details = { code, key, keyCode, location, bubbles: true };
      document.dispatchEvent(new KeyboardEvent("keyup", details));
    }
  }

  // While the focus is on something of the page's, these keys work as they do on any page.
  const isOnPage = ({ target }) => Boolean(target.closest?.("main, nav, dialog"));
  function isForPage(event) {
    const { key, target } = event;
    if (!isOnPage(event)) return false;
    const scrolls = target === retroNarration.position && /^(Arrow.*|Page.*|Home|End| )$/.test(key);
    return key === "Tab" || scrolls || (target.localName === "button" && /^(Enter| )$/.test(key));
  }

  // Tab is the program's until it has been all the way round, so it never traps the focus.
  let tabs = 0;
  function movesFocus(event) {
    const { key, repeat, ctrlKey } = event;
    if (!retroPage.reading || !isForProgram(event) || SHIFTS.test(key)) return false;
    tabs = key === "Tab" && !isOnPage(event) ? tabs + !repeat : 0;
    const round = retroPage.programUsesTab ? retroPage.reading.controls.length : 0;
    if (tabs <= round + 1 && !(ctrlKey && key === "Enter" && !repeat)) return false;
    tabs = 0;
    if (isOnPage(event)) event.target.blur();
    else retroPage.focusButtons();
    return true;
  }
  addEventListener("pointerdown", () => (tabs = 0), true);

  addEventListener("keydown", (event) => {
    Object.defineProperty(event, "key", { value: latinKey(event) });
    const hasMoved = movesFocus(event);
    if (hasMoved || isForPage(event)) {
      // A held Enter would press the button again and again.
      if (hasMoved || (event.repeat && event.key === "Enter")) event.preventDefault();
      return event.stopImmediatePropagation();
    }
    if (!isForProgram(event)) {
      if (isAtPrompt() && !isOurPage() && /^(Enter| )$/.test(event.key)) retroPage.begin(event);
      // A table that is about to appear must not be reloaded by its own key for a hint.
      if (retroPage.isShown && !isOurPage() && OURS.test(event.key)) event.preventDefault();
      return event.stopImmediatePropagation();
    }
    if (SHIFTS.test(event.key)) return;
    const shortcut = event.ctrlKey || event.metaKey;
    const isOurs = shortcut ? /^[zy]$/i.test(event.key) : !event.altKey && !THEIRS.test(event.key);
    if (isOurs && (shortcut || OURS.test(event.key))) event.preventDefault();
    if (!isOurs || event.repeat) return event.stopImmediatePropagation();
    held.set(event.code, event);
    if (event.metaKey) setTimeout(releaseAll);
  }, true);

  addEventListener("keyup", (event) => {
    Object.defineProperty(event, "key", { value: latinKey(event) });
    // Space presses a button as it is released, unless the engine cancels that.
    if (!held.delete(event.code) && isForPage(event)) event.stopImmediatePropagation();
    if (event.key === "Meta") releaseAll();
  }, true);

  // The engine cancels what it hears, which would keep a page of ours from being used.
  addEventListener("keypress", (event) => {
    if (!isForProgram(event) || isForPage(event)) event.stopImmediatePropagation();
  }, true);
  for (const type of ["mousedown", "touchstart", "pointerdown"]) {
    addEventListener(type, (event) => {
      if (isAtPrompt()) startedAt = event.timeStamp;
      else if (!isForProgram(event)) event.stopImmediatePropagation();
    }, true);
  }
  addEventListener("contextmenu", (event) => isForProgram(event) && event.preventDefault(), true);
})();
