// Until the program has started: shows progress, and reports a part that fails to arrive.
(() => {
  const ENGINE_BYTES = 17e6; // roughly
  const PATIENCE = 30; // seconds in which nothing comes
  const panel = Object.assign(document.createElement("div"), { id: "loading", role: "status" });
  const [words, gauge] = [document.createElement("p"), document.createElement("progress")];
  panel.append(words, gauge);
  document.documentElement.append(panel);
  let loading = true, fault = "", bytes = 0, quiet = 0;

  function show() {
    // The loader shows this picture when it has everything, and waits for a click.
    const ready = document.getElementById("pyxel-prompt")?.naturalWidth > 0;
    if (ready && panel.className !== "ready") keepForOffline();
    quiet = ready ? 0 : quiet;
    const stalled = quiet >= PATIENCE ? "The Pyxel engine has stopped arriving." : "";
    const trouble = ready ? "" : fault || stalled;
    const amount = bytes ? ` ${(bytes / 1e6).toFixed(1)} MB` : "";
    const text = trouble
      ? `${trouble} Check your connection, then reload this page.`
      : `Loading the Pyxel engine...${amount}`;
    if (words.textContent !== text) words.textContent = text;
    panel.className = trouble ? "failed" : ready ? "ready" : "";
    gauge.value = Math.min(0.97, bytes / ENGINE_BYTES);
  }
  function arrived(more = 0) {
    [bytes, quiet] = [bytes + more, 0];
    if (loading) show();
  }
  function failed() {
    fault = "The Pyxel engine could not be loaded.";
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
    if (!fault && document.getElementById("pyxel-error-overlay")) failed();
  });
  watcher.observe(document.documentElement, { childList: true, subtree: true });

  retroPage.started = () => {
    loading = false;
    clearInterval(clock);
    watcher.disconnect();
    panel.remove();
    keepForOffline();
  };
})();
