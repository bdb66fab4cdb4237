"""Looking through a whole vocabulary, and showing why a word stands where it does."""
