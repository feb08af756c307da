"""`thresholds`: which t_b and margin a bot should use, and what they cost it."""
