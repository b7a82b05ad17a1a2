"""The travel card, Status, and the other cards of a party on its way."""
