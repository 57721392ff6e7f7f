"""What players teach the app because no source gives it. A game declares the topics, and the shelf remembers."""
