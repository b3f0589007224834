"""The hint: a learned estimate of what a board is worth, and a search that uses it."""
