"""What the reader of English articles learns from."""
