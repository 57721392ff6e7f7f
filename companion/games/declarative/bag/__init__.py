"""A game's `[bag]`: skill tests against tokens whose make-up and worth change. See docs/bag-format.md."""
