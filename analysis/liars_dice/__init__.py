"""Questions about Liar's Dice."""
