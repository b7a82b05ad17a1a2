"""Hardtack: wilderness travel, survival and weather for D&D groups on Discord."""
