"""Buttons, displays, sleep, speaker and light. No game."""
