"""Reading encounter tables: pasted lines, Markdown, CSV, xlsx and Foundry's RollTable JSON."""
