"""The top of the result: how the game went. Its rows of choices go in the room that is left."""

from collections import namedtuple

from handheld.view import CAPITALS, DIGITS, Box
from handheld.view.page import LEFT, RIGHT, Page

# The verdict and the details are capitals, and may give shorter wordings after a "|".
Summary = namedtuple("Summary", ("score", "top_rank", "verdict", "details", "deal"))


def draw_summary(page: Page, summary: Summary) -> Box:
    """Draws the score, the highest tile and the verdict. Returns the room left for the rows."""
    layout = page.layout
    if layout.height >= 100:
        return _draw_tall(page, summary)
    if layout.is_full_size:
        return _draw_wide(page, summary)
    if layout.width >= 128:
        # Too low for anything above two rows, so they go side by side.
        _draw_small(page, summary, Box(1, 2, 53, layout.height - 4))
        return Box(56, 4, layout.width - 56 - layout.margin, layout.height - 4)
    top = layout.height - 2 * layout.pitch
    if summary.deal and top < 24:
        # Its moves and time take the place of a row.
        top += layout.pitch
    _draw_small(page, summary, Box(2, 1, layout.width - 4, top - 2))
    return Box(0, top, layout.rows.width, layout.height - top)


def _draw_tall(page: Page, summary: Summary) -> Box:
    """For a tall screen: the verdict as a heading, and the tile and the score under it."""
    layout = page.layout
    theme = page.theme
    if summary.deal:
        x, y, width, height = layout.heading
        taken = page.write(
            CAPITALS, f"DEAL {summary.deal}", Box(x, y, width * 5 // 9, height), LEFT
        )
        room = Box(x + taken + 6, y, width - taken - 6, height)
        page.write(CAPITALS, summary.verdict, room, RIGHT, theme.accent)
    else:
        page.write(CAPITALS, summary.verdict, layout.heading, colours=theme.accent)
    y = layout.rows.y
    side = min(layout.width, layout.height) * 4 // 15
    top = min(y + side + 20, layout.height - 3 * layout.pitch - 2)
    page.tile(Box(layout.margin, y, side, side), summary.top_rank)
    x = layout.margin + side + 4
    width = layout.width - x - layout.margin // 2
    page.write(DIGITS, summary.score, Box(x, y, width, side * 5 // 8))
    details_room = Box(x, y + side - layout.label - side // 12, width, layout.label)
    page.write(CAPITALS, summary.details, details_room, colours=theme.label)
    return Box(layout.rows.x, top, layout.rows.width, layout.height - top)


def _draw_wide(page: Page, summary: Summary) -> Box:
    """For the usual OLED: the score on the left, and the verdict over the tile on the right."""
    layout = page.layout
    line = layout.label
    x = layout.width - 46
    if summary.deal:
        page.write(CAPITALS, f"DEAL {summary.deal}", Box(3, 1, x - 4, line), LEFT)
        page.write(DIGITS, summary.score, Box(3, line + 3, x - 4, 9), LEFT)
        page.write(CAPITALS, summary.details, Box(3, line + 14, x + 7, line), LEFT)
    else:
        page.write(DIGITS, summary.score, Box(3, line - 2, x - 4, 18), LEFT)
    page.write(CAPITALS, summary.verdict, Box(x + 2, 1, 43, line))
    page.tile(Box(x + 12, line + 3, 23, 15), summary.top_rank)
    rule = 2 * line + 15
    page.box(Box(0, rule, layout.width, 1), page.theme.text)
    return Box(layout.rows.x, rule + 3, layout.rows.width, layout.height - rule - 3)


def _draw_small(page: Page, summary: Summary, room: Box) -> None:
    """For a small screen: the verdict or the deal, and under it the score and the tile."""
    x, y, width, height = room
    if summary.deal:
        page.write(CAPITALS, f"DEAL {summary.deal}", Box(x, y, width, 5), LEFT)
        height -= 7
        page.write(CAPITALS, summary.details, Box(x, y + height + 1, width, 5), LEFT)
    else:
        page.write(CAPITALS, summary.verdict, Box(x, y, width, 5), LEFT)
    line_height = min(height - 6, 11)
    y += 6 + (height - 6 - line_height) // 2
    page.write(DIGITS, summary.score, Box(x, y, width - 21, line_height), LEFT)
    page.tile(Box(x + width - 19, y, 19, line_height), summary.top_rank)
