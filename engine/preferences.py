"""What the player can choose. The menu, the firmware and the save all read this declaration."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Preference:
    """Saves hold the position of the chosen option, so new options go at the end."""

    def __init__(
        self, label: str, short_label: str, options: "Sequence[tuple[str, int]]", default: int = 0
    ) -> None:
        self.label, self.short_label = label, short_label
        self.options, self.default = options, default


SLIDE_MS = Preference(
    "Animation", "Speed", (("Normal", 100), ("Fast", 60), ("Off", 0), ("Slow", 180))
)
BRIGHTNESS_PERCENT = Preference("Brightness", "Light", (("Low", 10), ("Mid", 40), ("High", 100)), 2)
SOUND = Preference("Sound", "Sound", (("Off", False), ("On", True)))


class Preferences:
    """`preferences[SLIDE_MS]` is the value of the chosen option."""

    def __init__(self) -> None:
        self._choices: dict[Preference, int] = {}

    def __getitem__(self, preference: Preference) -> int:
        return preference.options[self.choice(preference)][1]

    def choice(self, preference: Preference) -> int:
        return self._choices.get(preference, preference.default)

    def choose(self, preference: Preference, choice: int) -> None:
        """Counts round from the last option to the first."""
        self._choices[preference] = choice % len(preference.options)
