"""The costliest files that fit the upload limits: one of each kind of cost that a reader could run into."""
