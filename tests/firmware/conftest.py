import pytest

from support.handheld import Handheld, save_of


@pytest.fixture
def unstarted():
    """Makes handhelds, and fails the test if one prints a traceback that it did not clear."""
    made = []

    def make(nvm=False, **options):
        made.append(Handheld(save_of() if nvm is False else nvm, **options))
        return made[-1]

    yield make
    for device in made:
        device.power_off()
        assert not device.crashed, device.console


@pytest.fixture
def handheld(unstarted):
    return lambda *args, **options: unstarted(*args, **options).start()
