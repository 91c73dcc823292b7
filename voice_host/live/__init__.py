"""Drives the host in a room: the devices, the terminal, the keyboard and the demo's players."""
