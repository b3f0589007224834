"""Benchmarks and endurance runs. None of this goes onto a real device."""
