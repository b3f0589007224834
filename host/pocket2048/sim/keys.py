"""Which key of the laptop works which button, in the window and in the terminal alike.

The window goes by where a key is on an American keyboard, and the terminal by what it types.
"""

KEYS = {
    key: button
    for button, keys in {
        "up": "up w k",
        "down": "down s j",
        "left": "left a h",
        "right": "right d l",
        "a": "z enter",
        "b": "x escape",
    }.items()
    for key in keys.split()
}
# A terminal cannot tell a hold, so holds also have keys of their own: a button and milliseconds.
HOLDS = {"t": ("b", 600), "m": ("right", 1100)}
