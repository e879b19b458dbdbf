"""Chinese news to subject-trigger-object events: the three-level model of Lu et al., and phrases on top of it."""
