// Takes the screen in plain words from the program, and tells the page's other scripts of it.
(() => {
  retroPage.showReading = (text) => {
    const [picture, size, [title, sections, controls, offered]] = JSON.parse(text);
    retroPage.reading = {
      picture, // where the machine's screen lies on the canvas, as [x, y, width, height]
      size, // of the machine's screen, in whose pixels the controls' rectangles are given
      title,
      offered,
      sections: sections.map(([heading, sentences]) => ({ heading, sentences })),
      controls: controls.map(([name, label, group, rect, enabled, pressed]) =>
        ({ name, label, group, rect, enabled, pressed })),
    };
    dispatchEvent(new Event("retro-reading"));
  };
  retroPage.announce = (text) => dispatchEvent(new CustomEvent("retro-news", { detail: JSON.parse(text) }));
})();
