"""The ways to judge an analysed sentence: `joint`, and Wang & Li's rules and patterns."""
