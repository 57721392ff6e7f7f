"""Pages and JSON routes for the photos on setup steps."""
