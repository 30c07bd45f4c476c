"""Formality and genre from word classes. `subjx.english` exports the public names."""
