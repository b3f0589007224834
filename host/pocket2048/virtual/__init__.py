"""The hardware that the simulator and the emulator share: boards, panels, switches, flash."""

# The limits of a script's timing. They are here so that the command line need not import a device.
MIN_GAP_MS = 40
LONGEST_MS = 86_400_000
