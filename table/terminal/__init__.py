"""The prompt. Only this package imports prompt_toolkit."""
