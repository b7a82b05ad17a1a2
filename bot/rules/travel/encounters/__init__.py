"""Random encounters: when they fall, what the tables give, and who is awake to notice."""
