"""Cards that set a party up: its welcome, settings, gear and imports."""
