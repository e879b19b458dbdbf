"""The labels and texts that the Chinese reader learns from."""
