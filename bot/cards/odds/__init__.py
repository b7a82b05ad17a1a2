"""The cards of the odds, and their lines on advice, members and paces."""
