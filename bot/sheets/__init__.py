"""Outside files into members: character exports and rosters."""
