"""Chinese posts, as the event model reads them."""
