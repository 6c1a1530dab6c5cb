from retro.machines.events import Button, Move


def tap_at(driver, x, y):
    """With a finger."""
    down = Button(x, y, True, deliberate=True, touch=True)
    driver.frame(Move(x, y, touch=True), down, down._replace(down=False))
