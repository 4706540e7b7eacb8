"""Fast evaluators for Mia's layers."""
