"""Slash commands: each reads its options, hands over an order and replies."""
