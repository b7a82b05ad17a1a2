"""SQLAlchemy tables and the queries over them."""
