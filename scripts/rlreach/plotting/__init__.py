"""Pictures of results, on matplotlib."""
