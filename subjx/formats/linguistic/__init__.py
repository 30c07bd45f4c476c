"""The files of linguists: dictionaries, tagged text and feature tables."""
