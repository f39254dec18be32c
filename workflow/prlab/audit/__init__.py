"""Printed values checked against the result tables."""
