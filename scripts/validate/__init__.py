"""Scores the models against RocketSim. `make validate` prints the tables of docs/accuracy.md."""
