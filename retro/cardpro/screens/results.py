"""One game's statistics: its figures, charts and finished games, a level at a time."""

from functools import partial

from retro.cardpro.games import table_class
from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, palette as c
from retro.cardpro.screens import result_words
from retro.cardpro.screens.result_charts import ResultCharts
from retro.cardpro.ui import Spot, button, in_a_row
from retro.cardpro.ui.aloud import aloud
from retro.cardpro.ui.requesters import confirm
from retro.cardpro.ui.routes import Start
from retro.cardpro.ui.screen import ANSWER, Screen, Shell, draw_wallpaper
from retro.games import REVIEWABLE, TITLES, rules_of
from retro.machines.reading import Section
from retro.play import margins, playback, progress, settings, share_text
from retro.play.history import History
from retro.play.results import SLICES_WHILE_WAITING
from retro.store.log import WON, Event
from retro.store.tally import EVERY_LEVEL, MATCHES

_PANEL = Rect(2, 27, 314, 198)
_LIST_TOP, _LIST_UNDER_CHARTS = 72, 122
_ROWS = 7
_WORDS = {
    "newer": "Newer results",
    "older": "Older results",
    "much-newer": "Much newer results",
    "much-older": "Much older results",
    "more": "Next level",
    "clear": "Clear these statistics",
}


def draw_list(screen: Screen, pen: Pen, heading: str, note: str) -> None:
    """A panel with a stripe for each of the screen's rows."""
    draw_wallpaper(pen)
    pen.heading(heading, 160, 7)
    pen.panel(_PANEL)
    for number, spot in enumerate(spot for spot in screen.spots() if spot.label is None):
        if screen.shell.cursor.points_at(spot):
            pen.fill(spot.rect, c.BLUE)
        elif number % 2 == 0:
            pen.fill(spot.rect, c.INDIGO)
    pen.centred(note, 160, 230, c.CREAM, SMALL)
    screen.draw_buttons(pen)


def _is_of(level: str, result: Event) -> bool:
    how = result.details
    return bool(how.standing) if level == MATCHES else level in (EVERY_LEVEL, how.level)


class Results(Screen):
    default = "done"

    def __init__(self, shell: Shell, game: str, assisted: bool) -> None:
        super().__init__(shell)
        self._game, self._assisted = game, assisted
        self._results, self._pages = shell.games.results(game), table_class(game).offers.pages
        self._margins: dict[str, margins.Margin | None] = {}  # These came from the records.
        self._results.work()
        self._load()

    def _load(self) -> None:
        history = History(self._game, []) if self._results.behind else self._results.history
        self._history = history
        latest = [game.details.level for game in history.games[-1:] if game.details.level]
        self._levels = list(dict.fromkeys([*latest, *history.levels]))
        if len(self._levels) != 1:
            self._levels.append(EVERY_LEVEL)
        if history.tally(MATCHES, self._assisted).played:
            self._levels.append(MATCHES)
        self._show_level()

    def _show_level(self) -> None:
        level, history = self._levels[0], self._history
        self._games, self._first = [game for game in history.games[::-1] if _is_of(level, game)], 0
        self._charts = ResultCharts(self._game, history, level, self._assisted)

    def step(self) -> None:
        if self._results.behind and not self._results.work(SLICES_WHILE_WAITING):
            self._load()
        for result in self._page:  # Replaying is slow, so a frame does one record at most.
            how = result.details
            if result.record not in self._margins and margins.needs_record(self._game, how):
                played = self._results.played(result)
                self._margins[result.record] = margins.margin_in_record(how, played)
                break

    def _row(self, number: int) -> Rect:
        top = _LIST_UNDER_CHARTS if self._charts.any else _LIST_TOP
        return Rect(7, top + 14 * number, 304, 14)

    def _turn(self, pages: int) -> None:
        last_page = max(0, len(self._games) - 1) // _ROWS
        self._first = _ROWS * max(0, min(self._first // _ROWS + pages, last_page))

    @property
    def _page(self) -> list[Event]:
        return self._games[self._first : self._first + _ROWS]

    def _next_level(self) -> None:
        self._levels.append(self._levels.pop(0))
        self._show_level()

    def spots(self) -> list[Spot]:
        rows, buttons = [], []
        for number, result in enumerate(self._page):
            row, name, watch = self._row(number), result.record, partial(self._open, result)
            rows.append(Spot(name, row, partial(watch, "first move")))
            end = button("End", partial(watch, "ending"), name=f"ending-{name}")
            buttons.append(end._replace(rect=row._replace(x=287, w=24)))
            if self._has_review(result):
                review = button("Review", partial(watch, "review"), name=f"review-{name}")
                buttons.append(review._replace(rect=row._replace(x=251, w=36)))
        return rows + buttons + in_a_row(self._buttons(), 160, 240, gap=2, padding=8)

    def reveal(self, spot: str) -> str:
        name = spot.rpartition("-")[2]
        if result := next((game for game in self._history.games if game.record == name), None):
            for _ in self._levels:
                if result not in self._games:
                    self._next_level()
            if result in self._games:
                self._turn(self._games.index(result) // _ROWS - self._first // _ROWS)
        return spot

    def small_buttons(self) -> list[Spot]:
        return self._buttons()

    def _has_review(self, result: Event) -> bool:
        offered = self._pages or (self._game in REVIEWABLE and result.details.outcome != WON)
        return bool(offered) and not settings.AS_MANUAL.get(self.store)

    def _buttons(self) -> list[Spot]:
        pages = -(-len(self._games) // _ROWS)
        turns = [("←", "newer", -1, "PAGEUP"), ("→", "older", 1, "PAGEDOWN")]
        if pages <= 1:
            turns = []
        elif pages >= 20:
            leap = pages // 10
            turns = [("«", "much-newer", -leap, "HOME"), *turns, ("»", "much-older", leap, "END")]
        buttons = []
        for sign, name, step, key in turns:
            enabled = self._first + _ROWS < len(self._games) if step > 0 else self._first > 0
            turn = partial(self._turn, step)
            buttons.append(button(sign, turn, key, name=name, enabled=enabled, repeats=True))
        if len(self._levels) > 1:
            buttons.append(button("Level", self._next_level, "L", name="more", repeats=True))
        if self._pages and not self._results.behind:
            buttons.append(self._pages.figures(self.shell, self._assisted))
        if self._history.played():
            buttons.append(button("Clear", self._ask_to_clear))
        return [*buttons, button("Done", self.back)]

    def _ask_to_clear(self) -> None:
        text = f"Clear the figures and the history of {TITLES[self._game]}? "
        text += "Saved games and the daily calendar stay."
        confirm(self.shell, "Clear statistics", text, self._clear)

    def _clear(self) -> None:
        self._results.clear()
        self._load()

    def _open(self, result: Event, start: Start) -> None:
        if not (match := self._results.played(result)):
            self.shell.notify(playback.MISSING, ANSWER)
        elif start == "review" and self._pages:
            self.shell.push(self._pages.review(self.shell, match))
        else:
            own = share_text.past_game(self.shell.games, self._game, result)
            self.shell.router.watch(match, result.details.level, start, own)

    # In plain words

    @property
    def title(self) -> str:
        return f"Statistics: {TITLES[self._game]}"

    def state(self) -> list[str]:
        if self._results.behind:
            return []
        if not self._history.played():
            return ["No finished games yet."]
        level = self._levels[0]
        tally = self._history.tally(level, self._assisted)
        scores = progress.are_scores_comparable(self._history, level)
        figures = progress.figures_words(progress.figures(self._game, tally, scores))
        told = [aloud(f"{self._heading(level)}: {figures if tally.played else 'none yet'}.")]
        if len(self._games) > _ROWS:
            shown = f"{self._first + 1} to {self._first + len(self._page)}"
            told.append(f"Results {shown} of {len(self._games):,} are listed.")
        return told

    def tell(self) -> list[Section]:
        if behind := self._results.behind:
            return [Section("Now", [f"Adding up your results: {behind:,} to go."])]
        figures, *listed = self.state()
        if self._games:
            listed.append("The latest result is first. Choose one to watch that game.")
        listed.append(f"Records: {self._results.files.place}.")
        return [Section("Figures", [figures, *self._charts.tell()]), Section("History", listed)]

    def label(self, spot: Spot) -> tuple[str, str]:
        for number, result in enumerate(self._page, self._first + 1):
            group, name = f"Result {number}", result.record
            if spot.name == name:
                mixed = not progress.are_scores_comparable(self._history, self._levels[0])
                words = result_words.row(self._game, result, self._margin(result), with_level=mixed)
                return group, f"{group}: {words}"
            if spot.name == f"ending-{name}":
                return group, f"See the ending of result {number}"
            if spot.name == f"review-{name}":
                return group, f"Review result {number}"
        return ("Commands", _WORDS[spot.name]) if spot.name in _WORDS else super().label(spot)

    def _heading(self, level: str) -> str:
        kind = "assisted" if self._assisted else "unaided"
        name = progress.level_name(self._game, level)
        return f"{name}, {kind}" if self._history.levels else f"All {kind} games"

    def _margin(self, result: Event) -> margins.Margin | None:
        return margins.margin_of(self._game, result.details) or self._margins.get(result.record)

    # Drawing

    def draw(self, pen: Pen) -> None:
        draw_list(self, pen, TITLES[self._game], self._note())
        if self._results.behind:
            pen.centred(f"Adding up: {self._results.behind:,} to go", 160, 118, c.SKY)
        elif not self._history.played():
            pen.centred("No finished games yet.", 160, 118, c.SILVER)
        else:
            self._draw_figures(pen, self._levels[0])
            self._charts.draw(pen)
        for number, result in enumerate(self._page):
            self._draw_result(pen, result, self._row(number).y + 3)

    def _note(self) -> str:
        if not self._games or self.shell.cursor.y < _PANEL.y:
            return SMALL.shortened(f"Records: {self._results.files.place}", 312)
        shown = f"{self._first + 1}-{self._first + len(self._page)} of {len(self._games):,}. "
        starred = any(result.details.assisted for result in self._page)
        words = "Click a game to watch it." + (" * Assisted." if starred else "")
        return shown + words if len(self._games) > _ROWS else words

    def _draw_figures(self, pen: Pen, level: str) -> None:
        tally = self._history.tally(level, self._assisted)
        pen.centred(self._heading(level), 160, 33, c.GOLD, SMALL)
        if not tally.played:
            pen.centred("None yet.", 160, 49, c.SILVER)
            return
        scores = progress.are_scores_comparable(self._history, level)
        figures = progress.figures(self._game, tally, scores)
        widths = [max(SMALL.width(label), 8 * len(text)) for label, text in figures.items()]
        gap = min(24, (300 - sum(widths)) // max(1, len(widths) - 1))
        x = 160 - (sum(widths) + gap * (len(widths) - 1)) // 2
        for (label, text), width in zip(figures.items(), widths, strict=True):
            pen.centred(label, x + width // 2, 43, c.SKY, SMALL)
            pen.centred(text, x + width // 2, 53, c.CREAM)
            x += width + gap

    def _draw_result(self, pen: Pen, result: Event, y: int) -> None:
        how, won = result.details, result.details.outcome == WON
        margin = self._margin(result)
        pen.text(result.day, 10, y + 1, c.SILVER, SMALL)
        if progress.are_scores_comparable(self._history, self._levels[0]):
            pen.text(f"Deal {result.deal}", 61, y + 1, c.WHITE, SMALL)
        else:
            name = progress.level_name(self._game, how.level)
            pen.text(SMALL.shortened(name, 88), 61, y + 1, c.WHITE, SMALL)
        if margin:
            pen.text(f"{how.score}-{margin.theirs}", 176, y + 1, c.CREAM, SMALL, RIGHT)
        elif rules_of(self._game).scale.measures_skill and how.score is not None:
            pen.text(str(how.score), 176, y, c.CREAM, align=RIGHT)
        words = result_words.outcome(self._game, result, margin)
        pen.text(words, 184, y + 1, c.LIME if won else c.PINK, SMALL)
        if how.assisted:
            pen.text("*", 242, y + 1, c.SKY, SMALL)
