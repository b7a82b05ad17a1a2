"""Many imagined runs of the rules, and their pictures."""
