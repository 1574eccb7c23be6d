"""From bytes to a corpus, and the presets."""
