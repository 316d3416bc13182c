"""The map's geometry, on squares and on hexes. It knows cells, and nothing of who stands on them."""
