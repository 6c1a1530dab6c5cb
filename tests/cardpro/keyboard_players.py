"""Players of Card Pro who have no mouse."""

from tools.player import Player


class Typist(Player):
    """Has no mouse: steers the focus with the arrows, and presses Return."""

    confirm, tab = "RETURN", "TAB"

    def reach(self, name):
        self.steer_to(name)
        self.do(f"key {self.confirm}")

    def steer_to(self, name):
        cursor, goal = self.app.cursor, self.spots[name]
        if not cursor.by_keys:
            self.do(f"key {self.tab}")
        visited = set()
        while cursor.focus != goal and cursor.focus not in visited and name not in _BY_TAB:
            visited.add(cursor.focus)
            dx, dy = (a - b for a, b in zip(goal.centre, cursor.focus.centre, strict=True))
            vertical = "DOWN" if dy > 0 else "UP"
            self.do(f"key {vertical if abs(dy) > 12 else 'RIGHT' if dx > 0 else 'LEFT'}")
        for _ in self.spots:
            if cursor.focus != goal:
                self.do(f"key {self.tab}")
        assert cursor.focus == goal

    def carry(self, source, target):
        self.use(source, target)


_BY_TAB = ("higher", "lower")  # in Hi-Lo, Up and Down are the guesses themselves


class PadPlayer(Typist):
    confirm, tab = "PAD_A", "PAD_R"
