"""From rows to posts: which column is what, markup, times, and who is left out."""
