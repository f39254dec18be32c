"""Array arithmetic that knows nothing of configs or files."""
