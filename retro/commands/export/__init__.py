"""The web pages: building them, reading their links, and starting a program in one."""
