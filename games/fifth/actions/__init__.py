"""The verbs, each beside the conditions that it causes."""
