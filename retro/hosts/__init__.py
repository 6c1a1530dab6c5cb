"""What a program runs in: a window, a browser tab or a script. Only these import Pyxel."""
