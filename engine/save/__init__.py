"""The only code that knows the save's bytes. docs/saving.md describes them."""
