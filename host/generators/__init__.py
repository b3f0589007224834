"""Each of these writes a file that is committed. They are run by make, and are not installed."""
