// Sends what Share gives to the share sheet or the clipboard, or else offers it in a dialogue.
(() => {
  const element = (tag, textContent = "", style = "") =>
    Object.assign(document.createElement(tag), { textContent, style });
  const BUTTON = "font: inherit; min-height: 3em; margin: 0.8em 0.8em 0 0; padding: 0 1.2em";
  const folder = retroFeatures.isServed ? new URL(".", location.href) : null;
  retroPage.address = document.currentScript?.dataset.address || (folder ? folder.origin + folder.pathname : "");
  retroPage.sent = "waiting";

  // It gives the outcome, or nothing if the browser refuses.
  async function attempt(text, bySheet) {
    try {
      await (bySheet ? retroFeatures.shareText(text) : retroFeatures.copy(text));
      return bySheet ? "shared" : "copied";
    } catch ({ name }) {
      // The second name means that the sheet is open already.
      return bySheet && (name === "AbortError" || name === "InvalidStateError") ? "cancelled" : "";
    }
  }

  function offer(text) {
    const panel = element("dialog", "", `width: 30em; max-width: 80%; padding: 1.2em; border: 0.2em solid #7af;
      background: #114; color: #fff; font: ${16 / retroFeatures.zoom()}px/1.5 sans-serif`);
    const words = element("textarea", text, "box-sizing: border-box; width: 100%; height: 9em; font: inherit");
    const status = element("p", "Your browser needs one more press to send this.", "margin-top: 0; color: #fc2");
    const ways = retroFeatures.canShareText() ? ["Share", "Copy"] : ["Copy"];
    const buttons = ways.map((label) => element("button", label, BUTTON)), close = element("button", "Close", BUTTON);
    panel.id = "share";
    words.readOnly = true;
    panel.setAttribute("aria-label", "Share");
    words.setAttribute("aria-label", "The message");
    status.setAttribute("role", "status");
    let outcome = "cancelled";
    for (const button of buttons) {
      button.addEventListener("click", async () => {
        const answer = await attempt(text, button.textContent === "Share");
        if (answer === "cancelled") return;
        if (answer) return (outcome = answer), panel.close();
        words.focus();
        words.select();
        status.textContent = "The browser refused. The text is selected, so you can copy it yourself.";
      });
    }
    words.addEventListener("copy", () => {
      if (words.selectionEnd - words.selectionStart === words.value.length) outcome = "copied";
    });
    close.addEventListener("click", () => panel.close());
    panel.addEventListener("close", ({ timeStamp }) => {
      Object.assign(retroPage, { sent: outcome, isCovered: false, uncoveredAt: timeStamp });
      panel.remove();
    });
    // The engine must not take these for input of its own.
    for (const type of ["click", "mouseup", "touchstart", "touchend", "pointerup"]) {
      panel.addEventListener(type, (event) => event.stopPropagation());
    }
    panel.append(status, words, ...buttons, close);
    retroPage.isCovered = true;
    document.documentElement.append(panel);
    panel.showModal();
    buttons[0].focus();
  }

  // The program hears of a click a frame later. Chromium and Firefox still count that as the
  // player's doing, but Safari's clipboard may not, and a gamepad's press may count nowhere.
  retroPage.share = async (text) => {
    retroPage.sent = "waiting";
    const outcome = (retroFeatures.canShareText() && (await attempt(text, true))) || (await attempt(text, false));
    if (outcome) retroPage.sent = outcome;
    else if (!retroPage.isCovered) offer(text);
  };
})();
