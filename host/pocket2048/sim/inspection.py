"""Looks inside a simulated firmware between its turns, for tests and the soak."""

from collections.abc import Callable
from typing import Any

from PIL import Image, ImageOps

from engine.save import v3
from engine.session import Session
from pocket2048.sim.simulator import Simulator


def app_of(device: Simulator) -> Any:
    return next(
        frame.f_locals["self"]
        for frame in device.clock.frames()
        if frame.f_code.co_qualname == "App.run"
    )


def scene_name(device: Simulator) -> str:
    return type(app_of(device).stack.top).__name__


def scene_names(device: Simulator) -> tuple[str, ...]:
    """From the game up to the top scene, with those that are closed until the way back."""
    under = app_of(device).stack.under
    names = (getattr(each, "class_name", type(each).__name__) for each in under)
    return (*names, scene_name(device))


def is_idle(device: Simulator) -> bool:
    """Whether every press has been answered, and nothing is moving."""
    is_napping = any(frame.f_code.co_qualname == "Buttons.nap" for frame in device.clock.frames())
    is_asleep = not device.panel.on
    return is_asleep or (is_napping and not app_of(device).buttons.waiting())


def watch_discards(device: Simulator, report: Callable[[str, str, bool], None]) -> None:
    """Reports the scene, the button and whether it was held, when a begun game is replaced.

    Undo going back to the game before a New game does not count.
    """
    app = app_of(device)
    ask = app.stack._ask_top

    def watched(action: Any) -> Any:
        slot, scene = app.session.slot, type(app.stack.top).__name__
        begun, previous = slot.begun, slot.previous
        outcome = ask(action)
        now = app.session.slot
        if begun and now not in (slot, previous) and now.game.size == slot.game.size:
            report(scene, action.name, action.held)
        return outcome

    app.stack._ask_top = watched


def session_equals(device: Simulator, session: Session) -> bool:
    """Each is encoded by its own copy of the engine, whose objects the other would not know."""
    live, codec = app_of(device).session, device.modules[v3.__name__]
    fields: dict[str, bytes] = codec.encode(live.slot, live.preferences)
    return fields == v3.encode(session.slot, session.preferences)


def screen_is_true(device: Simulator) -> bool:
    """Whether the panel equals a drawing made from nothing: new sprites, and every pixel."""
    app = app_of(device)
    layers = [app.stack.top.group]
    # A win on a colour screen fades the board, which a new one would not be.
    is_faded = scene_name(device) == "Win" and app.stage.layout.is_colour
    if layers[0] is app.stage.group and not is_faded:
        stage = type(app.stage)(app.stage.layout, app.session.preferences)
        stage.follow(app.stage.slot, app.stage.panel.sign)
        stage.panel.mark_unsaved(app.session.has_unsaved_play)
        layers = [stage.group, app.stage.group[-1]]
    image = Image.new("RGB", device.upright_image().size)
    for layer in layers:
        _paint(image, layer, 0, 0)
    # A colour panel keeps only the top five or six bits of each channel.
    shown = device.upright_image().convert("RGB")
    return ImageOps.posterize(image, 5) == ImageOps.posterize(shown, 5)


def _paint(image: Image.Image, layer: Any, x: int, y: int) -> None:
    """A compositor that knows nothing of displayio's dirty areas."""
    if layer.hidden:
        return
    x, y = x + layer.x, y + layer.y
    if not hasattr(layer, "bitmap"):
        for child in layer:
            _paint(image, child, x, y)
        return
    bitmap, palette = layer.bitmap, layer.pixel_shader
    # A bar repeats its bitmap downwards, and the empty cells both ways.
    for row in range(bitmap.height * layer.height):
        for column in range(bitmap.width * layer.width):
            value = bitmap[column % bitmap.width, row % bitmap.height]
            if not palette.is_transparent(value):
                left, top = x + column, y + row
                image.paste(tuple(palette[value].to_bytes(3)), (left, top, left + 1, top + 1))
