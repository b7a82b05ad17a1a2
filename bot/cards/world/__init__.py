"""Cards about what parties share: the calendar, the map and encounter tables."""
