"""Records what cars do in RocketSim, with no help from rlreach's models. Run `make record`."""
