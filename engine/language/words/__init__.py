"""Single words: cutting a line into them, and finding the id, name or length that one stands for."""
