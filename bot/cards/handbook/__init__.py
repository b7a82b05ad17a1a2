"""The rules in words, worked out from the tables. /rules and docs/rules.md both come from here."""
