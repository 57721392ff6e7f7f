"""A campaign's pages. None needs JavaScript."""
