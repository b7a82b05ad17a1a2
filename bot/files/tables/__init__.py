"""Reading encounter tables: pasted lines, Markdown, CSV and Foundry's RollTable JSON."""
