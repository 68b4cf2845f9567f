"""What the command says and asks: a dialogue per game, and the parts that they share."""
