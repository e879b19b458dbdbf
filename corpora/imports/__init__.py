"""Getting documents into a corpus."""
