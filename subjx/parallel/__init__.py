"""Running one function over batches, on one core or several."""
