"""Word wrap, for messages that must show even when the text library is missing."""


def wrap(text: str, columns: int) -> list[str]:
    lines = []
    while len(text) > columns:
        end = text.rfind(" ", 0, columns + 1)
        if end <= 0:
            end = text.rfind("_", 0, columns) + 1 or columns
        lines.append(text[:end])
        text = text[end:].lstrip()
    return lines + [text]
