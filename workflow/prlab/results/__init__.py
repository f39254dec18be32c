"""The result tables and the working files between stages: their names, writers and readers."""
