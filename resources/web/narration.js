// Shows the reading as ordinary text under headings, and the news in a live log. Neither is seen
// unless the keyboard goes there.
window.retroNarration = (() => {
  const MOST_NEWS = 30;
  const AFTER_FOCUS = 120; // milliseconds; a move of the focus would cut off what is being said
  const BETWEEN_ENTRIES = 700; // Orca drops an entry if another follows closely.
  const KEYS = "Control plus Enter moves between this page's buttons and the program's own keyboard control.";
  // A page straight from `pyxel app2html` has none of our styles.
  const STYLE = `
    .unseen:not(:focus) {
      position: absolute; width: 1px; height: 1px; margin: 0; padding: 0; border: 0;
      overflow: hidden; clip-path: inset(50%); white-space: nowrap;
    }
    .unseen:focus {
      position: fixed; inset: 0 0 auto; z-index: 2147483647; box-sizing: border-box; max-height: 100%;
      margin: 0; padding: 0.5em 1em; overflow: auto; overflow-wrap: anywhere; pointer-events: auto;
      background: #114; color: #fff; font: 1rem/1.5 sans-serif; outline: 3px solid #fc2; outline-offset: -3px;
    }
    #reading { position: fixed; inset: 0; z-index: 5; overflow: hidden; pointer-events: none; }
    #reading h2, #reading p { margin: 0.3em 0; font-size: 1em; }
    #spots, #spots button { position: absolute; }
    #spots button { padding: 0; border: 0; background: none; opacity: 0; pointer-events: none; }
    #spots button:focus-visible { opacity: 1; outline: 3px solid #fff; box-shadow: 0 0 0 6px #000; }
    /* Only a screen reader brings a phone's focus here, and it finds a button by touching it. */
    @media (pointer: coarse) { #reading:focus-within button { pointer-events: auto; } }`;

  function element(tag, attributes = {}, ...children) {
    const made = document.createElement(tag);
    for (const name in attributes) made.setAttribute(name, attributes[name]);
    made.append(...children);
    return made;
  }
  const heading = element("h1", { class: "unseen", tabindex: -1 });
  const position = element("section", { class: "unseen", tabindex: 0, "aria-label": "In words" });
  const spots = element("div", { id: "spots" });
  const log = element("div", { role: "log", "aria-live": "polite", "aria-atomic": false });
  const footer = element("div", { class: "unseen" },
    element("h2", {}, "What happened"), log, element("h2", {}, "Keys"), element("p", {}, KEYS));
  const main = element("main", { id: "reading" }, heading, position, spots, footer);
  document.head.append(element("style", {}, STYLE));
  document.documentElement.lang ||= "en";
  const stopped = (text) => (/[.!?]$/.test(text) ? text : `${text}.`);
  let waiting = [], saidTitle = "", addedAt = 0;

  function announce(...texts) {
    if (!waiting.length) setTimeout(addEntry, Math.max(AFTER_FOCUS, addedAt + BETWEEN_ENTRIES - performance.now()));
    waiting.push(...texts.map(stopped));
  }
  function addEntry() {
    log.append(element("p", {}, [...new Set(waiting)].join(" ")));
    [waiting, addedAt] = [[], performance.now()];
    if (log.children.length > MOST_NEWS) log.firstChild.remove();
  }

  // A line that has not changed is left alone, so that a screen reader keeps its place.
  function showLines(lines) {
    const old = [...position.children];
    const wanted = lines.map(([tag, words]) => {
      const at = old.findIndex((line) => line.localName === tag && line.textContent === words);
      return at < 0 ? element(tag, {}, words) : old.splice(at, 1)[0];
    });
    for (const line of old) line.remove();
    wanted.forEach((line, at) => {
      if (position.children[at] !== line) position.insertBefore(line, position.children[at] ?? null);
    });
    position.hidden = !lines.length && document.activeElement !== position;
  }

  function hideEngine() {
    document.getElementById("pyxel-screen")?.setAttribute("aria-hidden", "true");
  }

  addEventListener("retro-reading", () => {
    const title = retroPage.reading.title || document.title;
    const isFirst = !main.isConnected && !retroPage.hasFailed;
    if (isFirst) {
      hideEngine();
      document.body.append(main);
      addedAt = performance.now(); // A log is heard only once a screen reader has found it.
    }
    if (heading.textContent !== title) {
      heading.textContent = title;
      announce((saidTitle = stopped(title)));
    }
    if (isFirst && !retroPage.wantsFocus) announce(KEYS);
    showLines(retroPage.reading.sections.flatMap((section) => [
      ...(section.heading ? [["h2", section.heading]] : []),
      ...section.sentences.map((sentence) => ["p", sentence]),
    ]));
  });
  addEventListener("retro-news", ({ detail }) => {
    const news = detail.filter((text) => text !== saidTitle); // A program may name its screen too.
    saidTitle = "";
    if (news.length) announce(...news);
  });

  return { main, heading, position, spots, element, hideEngine };
})();
