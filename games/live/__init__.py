"""A game that is played straight from its rules, with no list of its states or decisions."""
