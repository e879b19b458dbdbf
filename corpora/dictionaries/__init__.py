"""Names, blocked words, triggers, thesauri, segmentation and event types, as people edit, import and export them."""
