"""Runs real CircuitPython on an emulated RP2040."""
