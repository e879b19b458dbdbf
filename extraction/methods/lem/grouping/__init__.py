"""From the sampler's fragments to events and their developments."""
