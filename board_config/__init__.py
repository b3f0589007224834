"""One file of pins for each board, and the settings that override them."""
