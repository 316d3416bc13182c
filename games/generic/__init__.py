"""Any game's bookkeeping, and none of its rules."""
