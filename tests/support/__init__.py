"""What the tests share. conftest.py has pytest rewrite the asserts in here."""
