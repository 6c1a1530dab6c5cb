// If the program fails, a plain page takes its place.
(() => {
  const element = (tag, textContent, style = "") =>
    Object.assign(document.createElement(tag), { textContent, style });
  const BUTTON = "font: inherit; margin: 0 1em 1em 0; padding: 0.6em 1em";

  function startAgain(isSaved) {
    // The tab's own game may be what failed, so it comes back only if it is the one copy.
    if (!isSaved) return location.reload();
    retroPage.forgetBookmark();
    location.replace(location.pathname);
  }

  retroPage.fail = (error) => {
    if (retroPage.hasFailed) return;
    retroPage.hasFailed = true;
    console.error(error);
    document.querySelector("dialog")?.close();
    const isSaved = !retroPage.unsaved;
    const fate = isSaved
      ? "Your game was saved, and will be offered when you start again."
      : `Your latest moves were not saved: ${retroPage.unsaved}.`;
    const report = `${error}\n${navigator.userAgent}`;
    const details = element("textarea", report, "box-sizing: border-box; width: 100%; height: 12em; font: 0.7em monospace");
    Object.assign(details, { readOnly: true, title: "The error" });
    details.setAttribute("aria-label", details.title);
    const again = element("button", "Start again", BUTTON);
    const copy = element("button", "Copy the error", BUTTON);
    again.addEventListener("click", () => startAgain(isSaved));
    copy.addEventListener("click", async () => {
      details.select();
      const isCopied = await retroFeatures.copy(report).then(() => true, () => false);
      copy.textContent = isCopied ? "Copied" : "Selected: copy it now";
    });
    const panel = element("main", "", `
      position: fixed; inset: 0; z-index: 2147483647; overflow: auto; padding: 1em max(1em, 50% - 22em);
      background: #000; color: #fff; font: ${16 / retroFeatures.zoom()}px/1.5 sans-serif`);
    panel.id = "failure";
    const heading = element("h1", "The program has stopped", "font-size: 1.5em");
    const alert = element("div");
    alert.setAttribute("role", "alert");
    alert.append(heading, element("p", `Sorry: this is our fault. ${fate}`));
    panel.append(alert, again, copy, details);
    // Neither Tab nor a screen reader should find what this page covers.
    for (const covered of document.querySelectorAll("main, nav")) covered.style.display = "none";
    document.documentElement.append(panel);
    again.focus({ preventScroll: true });
  };

  // Whatever Python does not catch, Pyxel's loader shows in an element of its own.
  new MutationObserver(() => {
    const overlay = document.getElementById("pyxel-error-overlay");
    if (overlay && window.pyxelContext?.initialized) retroPage.fail(overlay.textContent);
  }).observe(document.documentElement, { childList: true, subtree: true });
})();
