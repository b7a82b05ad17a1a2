"""Everything that can be asked of the game. Each order is a small class that applies itself."""
