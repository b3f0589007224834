"""Looks inside a simulated firmware between its turns, for tests and the soak."""

from typing import Any

from PIL import Image

from pocket2048.sim.simulator import Simulator


def app_of(device: Simulator) -> Any:
    return next(
        frame.f_locals["self"]
        for frame in device.clock.frames()
        if frame.f_code.co_qualname == "App.run"
    )


def scene_name(device: Simulator) -> str:
    return type(app_of(device).stack.top).__name__


def screen_is_true(device: Simulator) -> bool:
    """Whether the panel equals a drawing made from nothing: new sprites, and every pixel."""
    app = app_of(device)
    layers = [app.stack.top.group]
    if layers[0] is app.stage.group:
        stage = type(app.stage)(*app.stage.screen_size, app.session.preferences, None)
        stage.follow(app.session.slot)
        layers = [stage.group, app.stage.group[-1]]
    image = Image.new("1", app.stage.screen_size)
    for layer in layers:
        _paint(image, layer, 0, 0, 1)
    return image == device.upright_image()


def _paint(image: Image.Image, layer: Any, x: int, y: int, scale: int) -> None:
    """A compositor that knows nothing of displayio's dirty areas."""
    if layer.hidden:
        return
    x, y = x + layer.x * scale, y + layer.y * scale
    if not hasattr(layer, "bitmap"):
        for child in layer:
            _paint(image, child, x, y, scale * layer.scale)
        return
    bitmap, palette = layer.bitmap, layer.pixel_shader
    for row in range(bitmap.height):
        for column in range(bitmap.width):
            value = bitmap[column, row]
            if not palette.is_transparent(value):
                across = bitmap.width - 1 - column if layer.flip_x else column
                across, down = (row, across) if layer.transpose_xy else (across, row)
                left, top = x + across * scale, y + down * scale
                image.paste(255 * bool(palette[value]), (left, top, left + scale, top + scale))
