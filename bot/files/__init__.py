"""Every import and export: characters, tables, maps, calendars, house rules, parties and worlds."""
