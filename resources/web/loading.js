// Until the program has started: shows progress, and says why if the engine cannot be had.
(() => {
  const ENGINE_BYTES = 17e6; // roughly
  const PATIENCE = 30; // seconds in which nothing comes
  const CONNECTION = "Check your connection, then reload this page.";
  const READY = "The program is ready. Choose the Start button.";
  const SUGGESTED = "retro-page/install-suggested";
  const { element: make, hideEngine } = retroNarration;
  // The amount changes too often to be read aloud, and the gauge gives it.
  const [words, amount] = [make("span", { id: "trouble", role: "status" }), make("span", { "aria-hidden": true })];
  const [unseenWords, gauge] = [make("p", { class: "unseen", role: "status" }), make("progress", { "aria-label": "Loaded" })];
  const reload = make("button", { id: "reload", "aria-describedby": "trouble" }, "Reload");
  // The loader's prompt is only a picture.
  const start = make("button", { class: "unseen", hidden: "" }, "Start, with buttons for a screen reader");
  const panel = make("main", { id: "loading" }, make("h1", { class: "unseen" }, document.title),
    make("p", {}, words, amount), gauge, unseenWords, start, reload);
  reload.addEventListener("click", () => location.reload());
  start.addEventListener("click", (event) => {
    retroPage.wantsFocus = true;
    retroPage.begin(event);
  });
  document.documentElement.append(panel);
  let loading = true, fault = "", bytes = 0, quiet = 0;

  const lack = !retroFeatures.hasWebAssembly
    ? "These programs need WebAssembly, which is turned off in this browser, as it is in Lockdown Mode."
    : !retroFeatures.hasWebGL()
      ? "These programs need WebGL, which this browser lacks or has turned off. " +
        "Turn on its graphics acceleration, or try another browser."
      : "";
  const suggestion = retroFeatures.clearsStorage && retroPage.hasStorage && !retroPage.read(SUGGESTED)
    ? "Safari deletes your games after a week without a visit. To keep them, use Share to add " +
      "this page to your Home Screen or Dock, and play there."
    : "";

  function show() {
    // The loader shows this picture when it has everything, and waits for a click.
    const ready = document.getElementById("pyxel-prompt")?.naturalWidth > 0;
    if (ready && panel.className !== "ready") {
      keepForOffline();
      dispatchEvent(new Event("retro-ready"));
    }
    const hasAll = ready || window.pyxelContext?.initialized || panel.className === "ready";
    quiet = hasAll ? 0 : quiet;
    const stalled = quiet >= PATIENCE ? `The Pyxel engine has stopped arriving. ${CONNECTION}` : "";
    const trouble = lack || (hasAll ? "" : fault || stalled);
    amount.textContent = bytes && !trouble && !hasAll ? ` ${(bytes / 1e6).toFixed(1)} MB` : "";
    const text = trouble || (hasAll ? suggestion : "Loading the Pyxel engine...");
    if (words.textContent !== text) words.textContent = text;
    if (trouble) dispatchEvent(new CustomEvent("retro-trouble", { detail: trouble }));
    const was = panel.className;
    panel.className = trouble ? "failed" : hasAll ? "ready" : "";
    start.hidden = panel.className !== "ready";
    if (panel.className !== was) unseenWords.textContent = start.hidden ? "" : READY;
    if (panel.className !== was && trouble) reload.focus();
    gauge.value = Math.min(0.97, bytes / ENGINE_BYTES);
  }
  function arrived(more = 0) {
    [bytes, quiet] = [bytes + more, 0];
    if (loading) show();
  }
  function failed() {
    fault = `The Pyxel engine could not be loaded. ${CONNECTION}`;
    if (loading) show();
  }
  const clock = setInterval(() => ((quiet += !document.hidden), show()), 1000);
  show();

  addEventListener("error", ({ target }) => {
    if (/^(SCRIPT|IMG)$/.test(target.tagName) || target.rel === "stylesheet") failed();
  }, true);
  // The loader's pictures may not be in the page yet, where their faults would be heard.
  const heard = (image) => (image.addEventListener("error", failed), image);
  const create = document.createElement;
  document.createElement = function (...details) {
    const element = create.apply(this, details);
    return loading && element.tagName === "IMG" ? heard(element) : element;
  };
  addEventListener("unhandledrejection", failed);
  new PerformanceObserver(() => arrived()).observe({ type: "resource" });

  async function count(response) {
    if (!response.ok) return failed();
    const reader = response.clone().body?.getReader();
    for (let part; reader && !(part = await reader.read()).done; ) arrived(part.value.length);
  }
  const fetchPart = fetch;
  window.fetch = (...request) => {
    const answer = fetchPart(...request);
    if (loading) answer.then(count).catch(failed);
    return answer;
  };
  // The loader catches some failures itself, and shows their stack trace in this element.
  const watcher = new MutationObserver(() => {
    hideEngine();
    if (!fault && document.getElementById("pyxel-error-overlay")) failed();
    else if (panel.className !== "ready" && document.getElementById("pyxel-prompt")) show();
  });
  watcher.observe(document.documentElement, { childList: true, subtree: true });

  addEventListener("retro-shown", () => {
    loading = false;
    clearInterval(clock);
    watcher.disconnect();
    panel.remove();
    if (suggestion) retroPage.write(SUGGESTED, "yes");
    keepForOffline();
  });
})();
