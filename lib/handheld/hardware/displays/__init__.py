"""One file for each value of POCKET2048_DISPLAY. Only the chosen one is loaded."""
