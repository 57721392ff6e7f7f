"""Players' own photos on setup steps. They stay on their shelf."""
