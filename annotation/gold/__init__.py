"""Gold events: what a run ought to find."""
