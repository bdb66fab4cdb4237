"""A word's senses, and how they rise and fall over time."""
