"""The two emulated machines, their input and their sound. They know no host and no card."""
