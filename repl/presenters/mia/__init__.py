"""Mia: its tables, its reasons, its crib sheet, and an evening at a real table."""
