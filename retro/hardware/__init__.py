"""The two emulated machines, their input, and the host that they run on."""
