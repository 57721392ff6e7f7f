"""The table of a game that has seats: hands, hidden roles, markers and sealed votes."""
