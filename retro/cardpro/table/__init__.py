"""The parts of a game's screen. The games' own tables are in `tables`."""
