"""The controls in words, for the welcome and the help."""


def controls(buttons: list[str]) -> list[str]:
    """Holding the D-pad is always told: a button may be declared and never soldered."""
    pair = [text for name, text in (("a", "A: undo"), ("b", "B: menu")) if name in buttons]
    return ["D-pad: slide"] + pair + ["Hold B: hint"] * ("b" in buttons) + ["Hold D-pad: menu"]
