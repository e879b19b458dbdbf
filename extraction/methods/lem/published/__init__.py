"""The model as published, and its paper's baseline."""
