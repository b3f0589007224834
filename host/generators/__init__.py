"""Each of these writes a file that is committed. They are run by make, and are not installed."""

import pocket2048  # noqa: F401 - it puts the engine on the path.
