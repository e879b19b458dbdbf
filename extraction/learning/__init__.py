"""A corpus's own ranking: a small model of which events its people reject, and the stages that rank those lower."""
