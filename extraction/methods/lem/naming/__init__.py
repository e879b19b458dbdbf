"""Who and where: the choice of an event's entity and place, from how its own tweets use each name."""
