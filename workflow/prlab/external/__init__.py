"""Classes that a config names by an import path or as FILE.py:Class: finding and calling them."""
