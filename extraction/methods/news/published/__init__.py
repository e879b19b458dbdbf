"""What only the published method does: choosing triggers by their frequency."""
