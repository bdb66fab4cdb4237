"""The algorithms of the course on computational lexical semantics. They need the `course` extra."""
