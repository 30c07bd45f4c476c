"""Learning a model from labelled sentences. Tagging imports nothing from here."""
