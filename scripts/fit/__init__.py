"""The scripts that produce the models' fitted constants."""
