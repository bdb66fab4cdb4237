"""Data sets, their readers, and the integer-coded corpus."""
