"""Learning the weights for remarks, needs and urgency."""
