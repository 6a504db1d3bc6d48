"""The editor of positions: a draft, the steps that fill it in for each game, and the panel that shows them."""
