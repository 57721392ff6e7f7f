"""What a shelf has been taught: seeing, correcting and forgetting it, and offering it to setups and tables."""
