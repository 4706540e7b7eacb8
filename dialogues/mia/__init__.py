"""Following an evening of Mia at a real table."""
