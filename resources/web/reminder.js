// Remembers the last backup, so that the front page can say when another is due.
window.retroReminder = (() => {
  const { storage, ARCHIVED } = retroFeatures;
  const KEY = "retro-page/backup", RECORD = /^retro\/games\/[^/]+\/finished\//;
  const MUCH = 25, RECENT = 14 * 864e5; // games; milliseconds

  function attempt(act, otherwise) {
    try {
      return act() ?? otherwise;
    } catch {
      return otherwise; // The storage is refused or full.
    }
  }
  const last = () => attempt(() => JSON.parse(storage.getItem(KEY)), { time: 0, games: 0 });
  const note = (backup) => attempt(() => storage.setItem(KEY, JSON.stringify(backup)));
  const finishedGames = () => attempt(
    () => Number(storage.getItem(ARCHIVED)) + Object.keys(storage).filter((key) => RECORD.test(key)).length, 0);

  return {
    finishedGames,
    noteBackup: () => note({ time: Date.now(), games: finishedGames() }),
    noteRestored: (games) => note({ ...last(), games: last().games + games }), // They have a backup.
    words() {
      const games = finishedGames() - last().games;
      const isDue = games >= MUCH && Math.abs(Date.now() - last().time) > RECENT;
      return isDue ? `${games.toLocaleString("en")} of your games are only in this browser.` : "";
    },
  };
})();
