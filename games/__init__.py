"""The games that come with asalto. Each is a plug-in like any other, and imports only the kit."""
