"""Games that follow from one another."""
