"""What is known of each word: lexicon entries, and the integers that stand for them."""
