"""Pocket 2048. CircuitPython runs this file at power-on, and again when the drive changes.

The pins are in board_config/ and settings.toml, the rules in engine/, and the screens and
buttons in lib/handheld/.
"""


def main() -> None:
    try:
        from handheld import memory
    except ValueError:  # how CircuitPython refuses an .mpy file
        print("This CircuitPython cannot load the .mpy files: run pocket2048 flash --source.")
        return
    # Before the other imports, which it makes quicker.
    memory.claim_heap()

    from handheld import launch

    app = launch.start()
    app.run()


main()
