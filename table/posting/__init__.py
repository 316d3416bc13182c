"""Posting the players' view to a Discord webhook."""
