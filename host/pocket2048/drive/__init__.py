"""What a CIRCUITPY drive holds, and how CircuitPython reads it."""
