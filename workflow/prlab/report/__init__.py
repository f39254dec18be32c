"""The report: its content, and a writer for each format."""
