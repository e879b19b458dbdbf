"""Posts as the features that the event model reads."""
