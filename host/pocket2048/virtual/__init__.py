"""The hardware that the simulator and the emulator share: boards, panels, switches, flash."""
