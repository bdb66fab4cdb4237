"""Word vectors. Row `i` of every space is word id `i`; an absent word has a row of zeros."""
