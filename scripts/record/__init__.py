"""Records what cars do in RocketSim, with pilots that use no model of ours. Run `make record`."""
