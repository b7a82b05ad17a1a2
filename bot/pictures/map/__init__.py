"""The picture of a hex map."""
