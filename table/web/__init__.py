"""The browser table and the HTML replay. Python words and computes; the scripts under `static/` only draw."""
