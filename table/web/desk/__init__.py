"""What the desk asks of the rules before a line is played. Nothing here records anything."""
