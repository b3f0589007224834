"""The measurements of each class of screen. Only the start needs this file."""

from micropython import const

from handheld.view import Box, Theme
from handheld.view.layout import Layout

# The classes of screen, one-bit and then colour. A screen is in the last of its kind that fits it.
_WIDTHS = const((64, 72, 128, 128, 128, 160, 128, 160, 240, 320, 240, 320))
_HEIGHTS = const((48, 40, 32, 64, 128, 80, 128, 128, 135, 172, 240, 240))
_FIRST_COLOUR = const(5)


def theme_for(is_colour: bool) -> Theme:
    if is_colour:
        from handheld.view.colour import ColourTheme

        return ColourTheme()
    from handheld.view.one_bit import OneBitTheme

    return OneBitTheme()


def layout_for(width: int, height: int, is_colour: bool, theme: Theme) -> Layout:
    """The measurements for this screen. `Layout` says what each one is."""
    layout = Layout()
    layout.theme = theme
    classes = range(_FIRST_COLOUR, len(_WIDTHS)) if is_colour else range(_FIRST_COLOUR)
    column = classes[0]
    for each in classes:
        if width >= _WIDTHS[each] and height >= _HEIGHTS[each]:
            column = each
    layout.screen_class = column
    layout.width = width
    layout.height = height
    layout.is_colour = is_colour
    layout.is_full_size = width >= 100 and height >= 64
    layout.is_large = min(width, height) >= 200

    # fmt: off
    #                      One bit                Colour
    #                      64  72 128 128 128     160 128 160 240 320 240 320   wide
    #                      48  40  32  64 128      80 128 128 135 172 240 240   high
    layout.label =      (  5,  5,  5,  5,  5,      7,  7,  7,  9, 11,  9, 11)[column]
    layout.prompt =     (  5,  5,  5,  5,  5,      7,  7,  7,  9, 11, 11, 11)[column]
    layout.figure =     (  7,  7,  7,  7,  7,     11, 11, 11, 14, 18, 14, 18)[column]
    layout.icon =       (  9,  9,  9,  9,  9,      9,  9,  9,  9, 14, 14, 14)[column]
    layout.line =       ( 12, 12, 12, 12, 12,      9,  9,  9, 11, 14, 14, 14)[column]
    layout.line_pitch = ( 12, 12, 12, 12, 14,     14, 15, 15, 18, 24, 24, 24)[column]
    layout.margin =     (  2,  2,  4,  4,  4,      6,  6,  6, 12, 20, 16, 16)[column]
    # On two-colour modules the top 16 rows are yellow, and they hold the heading.
    heading_top =       (  1,  1,  1,  1,  1,      3,  6,  6,  6,  8, 13, 13)[column]
    heading_height =    (  5,  5,  5, 12, 12,      9,  9,  9, 11, 14, 14, 14)[column]
    layout.outline =    (  1,  1,  1,  1,  1,      0,  0,  0,  0,  0,  0,  0)[column]
    rows_left =         (  0,  0,  0,  0,  0,      6,  6,  6, 12, 20, 16, 16)[column]
    rows_top =          (  9,  9,  8, 16, 16,     15, 21, 21, 23, 28, 40, 40)[column]
    layout.row_height = ( 12, 12, 12, 12, 14,     14, 18, 18, 19, 25, 32, 32)[column]
    layout.pitch =      ( 12, 12, 12, 12, 14,     16, 21, 21, 22, 28, 38, 38)[column]
    layout.corner =     (  1,  1,  1,  1,  1,      2,  2,  2,  2,  4,  4,  4)[column]
    layout.padding =    (  2,  2,  4,  4,  4,      4,  4,  4,  8, 10, 10, 10)[column]
    # The panel is beside the board if it has a width, and above it if it has a height.
    panel_width =       (  0,  0, 31, 31,  0,     72,  0, 33, 88,120,  0, 79)[column]
    panel_height =      (  0,  0,  0,  0, 24,      0, 24,  0,  0,  0, 36,  0)[column]
    panel_left =        (  0,  0,  0,  0,  1,      6,  1,  0, 10, 18, 14,  3)[column]
    panel_right =       (  0,  0,  0,  0,  1,      6,  1,  2, 10, 18, 14,  3)[column]
    panel_top =         (  0,  0,  1,  1,  1,      2,  1,  5,  6, 10,  5, 10)[column]
    layout.gap =        (  2,  2,  2,  2,  2,      1,  1,  2,  3,  3,  3,  3)[column]
    # fmt: on

    layout.heading = Box(layout.margin, heading_top, width - 2 * layout.margin, heading_height)
    layout.rows = Box(rows_left, rows_top, width - rows_left - layout.margin, height - rows_top)
    layout.panel = []
    layout.panel_is_beside = panel_width > 0
    layout.board = Box(0, panel_height, width, height - panel_height)
    if layout.panel_is_beside:
        layout.board = Box(0, 0, width - panel_width - 1, height)
        x = width - panel_width + panel_left
        inner = panel_width - panel_left - panel_right
        layout.panel = [Box(x, panel_top, inner, height - 2 * panel_top)] * 3
    elif panel_height:
        third = (width - panel_left - panel_right) // 3
        inner = panel_height - 2 * panel_top
        for index in range(3):
            layout.panel.append(Box(panel_left + index * third, panel_top, third, inner))
    # A caption takes its room from the side of the board that can better spare it.
    thickness = layout.label + 2
    if height >= 48:
        layout.caption = Box(0, height - thickness, width, thickness)
    else:
        layout.caption = Box(width - thickness, 0, thickness, height)
    return layout
