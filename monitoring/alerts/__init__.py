"""From a run's news to messages: `news` chooses, `recording` stores with the run, and `sending` delivers."""
