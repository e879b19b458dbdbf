"""Events that last from run to run: their keys, what is new, and which run holds a corpus's current events."""
