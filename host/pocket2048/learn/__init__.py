"""Training the hint and measuring its strength."""
