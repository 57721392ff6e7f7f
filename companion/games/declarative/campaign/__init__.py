"""Games that follow one another: what a file says is carried over, and what comes next."""
