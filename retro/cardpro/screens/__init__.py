"""The shell's screens: everything that is not a table or the paint program."""
