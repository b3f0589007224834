"""Getting the game onto a CIRCUITPY drive."""
