"""Notes where the firmware draws letters and digits, to check that each stands clear."""

from collections import defaultdict

from pocket2048.sim import blinka
from pocket2048.sim.inspection import app_of

AROUND = ((-1, 0), (1, 0), (0, -1), (0, 1))
# A row of a list is as high as terminalio's font, so the tails of g and y reach its edge.
TAILS = range(10, 12)


class Lettering:
    """Every character is drawn by `blit`, which on the device clips without a word."""

    def __init__(self, monkeypatch):
        tools, bitmap_class = blinka.load().bitmaptools, blinka.load().displayio.Bitmap
        self._ink, blit, fill = defaultdict(set), tools.blit, bitmap_class.fill

        def noting_blit(bitmap, sheet, x, y, *, x1=0, y1=0, x2=None, y2=None):
            x2, y2 = x2 or sheet.width, y2 or sheet.height
            for dx in range(x2 - x1):
                for dy in range(y2 - y1):
                    if sheet[x1 + dx, y1 + dy]:
                        assert 0 <= x + dx < bitmap.width, "clipped at the side"
                        assert 0 <= y + dy < bitmap.height, "clipped above or below"
                        self._ink[bitmap].add((x + dx, y + dy, y2 - y1 == 12 and dy in TAILS))
            blit(bitmap, sheet, x, y, x1=x1, y1=y1, x2=x2, y2=y2)

        def forgetting_fill(bitmap, value):
            self._ink.pop(bitmap, None)
            fill(bitmap, value)

        monkeypatch.setattr(tools, "blit", noting_blit)
        monkeypatch.setattr(bitmap_class, "fill", forgetting_fill)

    def faults(self, device):
        """Where text is partly hidden, or touches the screen's edge or anything of its colour."""
        assert not device.crashed, device.console
        image = device.upright_image().convert("RGB")
        sprites = list(_sprites(app_of(device).stack.top.group, 0, 0))
        found, checked = set(), 0
        for index, (sprite, left, top) in enumerate(sprites):
            if _is_faded(sprite):
                continue
            ink = {(left + x, top + y): tail for x, y, tail in self._ink.get(sprite.bitmap, ())}
            hidden = [any(_covers(*later, at) for later in sprites[index + 1 :]) for at in ink]
            if all(hidden):
                continue
            checked += 1
            if any(hidden):
                found.add(("partly hidden", left, top))
            for x, y in (at for at, is_tail in ink.items() if not is_tail):
                if not (0 < x < image.width - 1 and 0 < y < image.height - 1):
                    found.add(("at the edge", left, top))
                elif any(
                    (x + dx, y + dy) not in ink
                    and image.getpixel((x + dx, y + dy)) == image.getpixel((x, y))
                    for dx, dy in AROUND
                ):
                    found.add(("touching", left, top))
        assert checked, "no text on the screen"
        return sorted(found)


def _sprites(layer, x, y):
    x, y = x + layer.x, y + layer.y
    if hasattr(layer, "bitmap"):
        yield from [] if layer.hidden else [(layer, x, y)]
    else:
        for child in layer:
            yield from _sprites(child, x, y)


def _covers(sprite, left, top, at):
    height = sprite.bitmap.height * sprite.height
    return 0 <= at[0] - left < sprite.bitmap.width and 0 <= at[1] - top < height


def _is_faded(sprite):
    """Behind a win on a colour screen. It is not there to be read."""
    return all(sprite.pixel_shader[index] & 0xE0E0E0 == 0 for index in (0, 1))


def forbid_cutting(device):
    """From now on the firmware fails if it has to cut a text for want of a wording that fits."""
    theme, wordings = (
        app_of(device).stage.layout.theme,
        device.modules["handheld.view"].wordings,
    )
    fit = theme.fit

    def whole_fit(kind, text, width, height):
        font, wording = fit(kind, text, width, height)
        assert wording.upper() in map(str.upper, wordings(text)), f"{text} was cut"
        return font, wording

    theme.fit = whole_fit
