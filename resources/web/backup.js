// The dialogue that makes a backup and restores one. Python does the work.
(() => {
  const element = (tag, textContent = "", style = "") =>
    Object.assign(document.createElement(tag), { textContent, style });
  const BUTTON = "font: inherit; min-height: 3em; margin: 0 0.8em 0.8em 0; padding: 0 1.2em";
  const [save, share, restore, close] = ["Back up", "Share the backup", "Restore", "Close"].map(
    (label) => element("button", label, BUTTON));
  const status = element("p", "", "min-height: 3em; color: #fc2; overflow-wrap: anywhere");
  const gauge = element("progress", "", "width: 100%; accent-color: #fc2; visibility: hidden");
  const chooser = Object.assign(element("input"), { type: "file", hidden: true });
  const panel = Object.assign(element("dialog"), { id: "backup" });
  const heading = Object.assign(element("h1", "Your games", "font-size: 1.5em; margin: 0"), { id: "backup-heading" });
  const about = "A backup is one file with all your games, results, settings and card backs. " +
    "Restoring one adds what this browser lacks, and removes nothing.";
  status.setAttribute("role", "status");
  gauge.setAttribute("aria-label", "Done so far");
  gauge.value = 0; // Without a value, it would keep moving.
  panel.setAttribute("aria-labelledby", heading.id);
  panel.append(heading, element("p", about), save, share, restore, close, chooser, gauge, status);
  let worker = null, file = null, pressed = null, isBusy = true, leave = () => {};

  function show(words, busy = false) {
    status.textContent = words;
    if (busy && !isBusy) pressed = document.activeElement;
    isBusy = save.disabled = restore.disabled = busy;
    close.disabled = busy && Boolean(worker);
    gauge.style.visibility = busy && worker ? "visible" : "hidden";
    share.hidden = !(save.hidden = Boolean(file));
    // A button loses the focus when it is disabled or hidden.
    if (!busy && pressed) (pressed === restore ? restore : file ? share : save).focus();
  }

  async function finish(doing) {
    for (show(doing, true); ; await new Promise((next) => setTimeout(next))) {
      const news = JSON.parse(worker.step());
      if (!("progress" in news)) return news;
      gauge.value = news.progress;
    }
  }

  function download(backup) {
    const link = { download: backup.name, href: URL.createObjectURL(backup) };
    Object.assign(element("a"), link).click();
    retroReminder.noteBackup();
    show(`${backup.name} is in your downloads. Keep a copy somewhere safe.`);
  }

  async function backUp() {
    worker.back_up();
    const { fault } = await finish("Backing up...");
    if (fault) return show(fault);
    const day = new Date(Date.now() - new Date().getTimezoneOffset() * 6e4).toISOString().slice(0, 10);
    const backup = new File([worker.data.toJs()], `retro-backup-${day}.zip`, { type: "application/zip" });
    if (!retroFeatures.canShareFile(backup)) return download(backup);
    // The share sheet opens only straight after a tap, and the work may have taken seconds.
    file = backup;
    show("Your backup is ready to share.");
  }

  async function shareIt() {
    const backup = file;
    try {
      await retroFeatures.shareFile(backup);
      file = null;
      retroReminder.noteBackup();
      show("Your backup has been shared.");
    } catch ({ name }) {
      if (name === "AbortError" || name === "InvalidStateError") return;
      file = null;
      download(backup); // Some browsers refuse to share a zip file.
    }
  }

  async function restoreFrom(chosen) {
    show("Restoring...", true);
    file = null;
    const content = await chosen.slice(0, worker.most_bytes + 1).arrayBuffer().catch(() => null);
    if (!content) return show("That file could not be read.");
    const before = retroReminder.finishedGames();
    worker.restore(content);
    const { done, fault } = await finish("Restoring...");
    const isStored = await (window.retroArchive?.flush() ?? true);
    retroReminder.noteRestored(retroReminder.finishedGames() - before);
    show(fault ?? (isStored ? done : "Not all of it could be stored: the browser has no room."));
  }

  const guarded = (work) => async () => {
    try {
      if (!isBusy) await work();
    } catch (error) {
      retroPage.fail(String(error));
    }
  };
  save.addEventListener("click", guarded(backUp));
  share.addEventListener("click", guarded(shareIt));
  restore.addEventListener("click", () => ((chooser.value = ""), chooser.click()));
  chooser.addEventListener("change", guarded(() => chooser.files[0] && restoreFrom(chooser.files[0])));
  close.addEventListener("click", () => panel.close());
  panel.addEventListener("cancel", (event) => close.disabled && event.preventDefault());
  panel.addEventListener("close", ({ timeStamp }) => {
    retroPage.isCovered = false;
    retroPage.uncoveredAt = timeStamp;
    if (!retroPage.hasFailed) leave();
  });
  // The engine must not take these for input of its own.
  for (const type of ["click", "mouseup", "touchstart", "touchend", "pointerup"]) {
    panel.addEventListener(type, (event) => event.stopPropagation());
  }

  retroPage.setBackupWorker = (python) => {
    worker = python;
    show("");
    if (panel.open) (location.hash === "#restore" ? restore : save).focus();
  };
  retroPage.openBackup = () => {
    if (panel.open) return;
    pressed = null;
    panel.style = `width: 30em; max-width: 80%; padding: 1.2em; border: 0.2em solid #7af;
      background: #114; color: #fff; font: ${16 / retroFeatures.zoom()}px/1.5 sans-serif`;
    if (!isBusy || !worker) file = null;
    show(worker ? (isBusy ? status.textContent : "") : "Loading...", isBusy);
    retroPage.isCovered = true;
    document.documentElement.append(panel);
    panel.showModal();
  };

  // The front page's links open the dialogue in place of the program.
  if (/^#(backup|restore)$/.test(location.hash)) {
    leave = () => location.replace("index.html");
    addEventListener("DOMContentLoaded", retroPage.openBackup);
    addEventListener("retro-trouble", ({ detail }) => worker || show(detail, true));
  }
})();
