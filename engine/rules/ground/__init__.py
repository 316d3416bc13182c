"""What rules do on the map: moving, cover, and finding cells for those who have none."""
