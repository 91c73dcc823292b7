"""The rules, as pure functions on frozen values, and the machine. No I/O, clock or language."""
