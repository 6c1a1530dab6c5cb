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

  addEventListener("keydown", (event) => {
    Object.defineProperty(event, "key", { value: latinKey(event) });
    if (!isForProgram(event)) {
      if (isAtPrompt() && !isOurPage() && /^(Enter| )$/.test(event.key)) {
        startedAt = event.timeStamp;
        pyxelContext.resolveInput();
      }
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
    held.delete(event.code);
    if (event.key === "Meta") releaseAll();
  }, true);

  // The engine cancels what it hears, which would keep a page of ours from being used.
  addEventListener("keypress", (event) => isForProgram(event) || event.stopImmediatePropagation(), true);
  for (const type of ["mousedown", "touchstart", "pointerdown"]) {
    addEventListener(type, (event) => {
      if (isAtPrompt()) startedAt = event.timeStamp;
      else if (!isForProgram(event)) event.stopImmediatePropagation();
    }, true);
  }
  addEventListener("contextmenu", (event) => isForProgram(event) && event.preventDefault(), true);
})();
