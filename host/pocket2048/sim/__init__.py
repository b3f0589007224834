"""Runs the unmodified firmware on CPython, against virtual hardware."""
