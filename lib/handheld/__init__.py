"""The Pocket 2048 firmware. docs/architecture.md has a map."""

from handheld.start import run

__all__ = ["run"]
