"""The Pocket 2048 firmware. docs/architecture.md has a map."""
