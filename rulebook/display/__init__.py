"""What a page shows, as frozen values. Nothing here knows of HTTP."""
