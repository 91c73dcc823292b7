"""The voice, the hourglass and the chimes on one output stream, and the care of the sound devices.

Modules named `*_process` run as children, so that a library that hangs can be killed. They import little, to stay
small and to start fast.
"""
