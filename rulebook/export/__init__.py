"""The edition as a folder of plain files, drawn by the site's own views."""
