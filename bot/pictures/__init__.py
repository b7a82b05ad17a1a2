"""The map, the route strip and the odds chart."""
