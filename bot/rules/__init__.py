"""The game. It knows nothing of Discord, SQL, users' files or the wall clock."""
