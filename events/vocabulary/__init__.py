"""Everything that a log can say.

In these modules a docstring's `field: text` rows are also the field's description in `asalto schema`.
A field that has a default is left out of the JSON while it holds that default.
"""
