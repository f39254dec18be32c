"""Text handling: decoding files, message templates, the document model and the fonts."""
