"""Names, blocked words, triggers, thesauri and segmentation overrides, as people edit, import and export them."""
