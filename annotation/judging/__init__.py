"""Rounds of judging, the queues in them, and verdicts."""
