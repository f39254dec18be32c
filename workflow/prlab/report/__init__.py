"""The report: its content, the labs' chapters, and a writer for each format."""
