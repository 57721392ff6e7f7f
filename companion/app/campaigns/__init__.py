"""A shelf's campaigns, and the way from a finished table to the next game."""
