"""Pathfinder, second edition."""
