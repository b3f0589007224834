"""Makes games of the bytes of a save, whatever its age or state. Only the start needs this file."""

from engine.preferences import Preferences
from engine.save import log, scan, v3
from engine.slot import Slot


class OpenedSave:
    """What a save held: its `fields`, the `slot` that was in play, and the `preferences`."""

    # There is no memory; it holds a later release's save; it holds another program's data.
    is_missing = False
    is_newer = False
    is_foreign = False
    # Whether it was old, torn or damaged, and whether it was the last of those.
    needs_repair = False
    was_damaged = False

    def __init__(self, data: bytearray) -> None:
        """`data` is mended in place."""
        self.fields: dict[str, bytes] = {}
        self.slot: Slot | None = None
        self.preferences = Preferences()
        if not data:
            self.is_missing = True
        elif (scan.version_of(data) or 0) > log.VERSION:
            self.is_newer = True
        else:
            self._scan(data)
            if self.contents.payloads and scan.mark_of(data) == log.OLD_MARK:
                self._read_older()
            elif self.contents.payloads:
                self._read()

    def _scan(self, data: bytearray) -> None:
        """Finds the log's records, after mending them if they are not all sound."""
        found = scan.contents_of(data)
        has_header = bool(scan.version_of(data))
        # An ESP32's nvm starts as zeros.
        is_blank = not found.payloads and len(data) in (data.count(b"\xff"), data.count(b"\0"))
        if not found.is_clean and not is_blank:
            from engine.save.mend import mend

            self.was_damaged = mend(data)
            found = scan.contents_of(data)
            self.needs_repair = self.was_damaged or bool(found.payloads)
        self.is_foreign = not (found.payloads or is_blank or has_header or self.was_damaged)
        self.contents = found

    def _read(self) -> None:
        self.fields, is_in_doubt = scan.latest_fields(self.contents.payloads)
        size = self.contents.payloads[-1][0]
        self.slot = self._replay(size)
        self.preferences = v3.decode_preferences(self.fields)
        if size and not self.slot:
            self.was_damaged = True
        self.needs_repair = self.needs_repair or is_in_doubt or self.was_damaged

    def _replay(self, size: int) -> Slot | None:
        """The game in play, after the log's steps. If they cannot be played, it is as before."""
        slot = v3.decode_slot(self.fields, size)
        if not slot or slot.failed_to_replay:
            return slot
        for code in self.contents.steps:
            if not slot.replay(*scan.decode_step(code)):  # type: ignore[misc]
                if slot := v3.decode_slot(self.fields, size):
                    slot.failed_to_replay = True
                break
        return slot

    def _read_older(self) -> None:
        """Converts a save of version 1 or 2 into today's fields."""
        from engine.save import older

        for slot, preferences in older.games_in(self.contents):
            self.slot = slot
            self.preferences = preferences
            self.fields.update(v3.encode(slot, preferences))
            self.needs_repair = True
