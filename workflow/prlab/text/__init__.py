"""Words for people: the templates of each language, the document model and the fonts."""
