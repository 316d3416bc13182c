"""Infierno de Cobardes: a weird west on the NSd20 system."""
