"""The two shapes of an event. Each declares its slots, its key, its facets and its export columns. No Django."""
