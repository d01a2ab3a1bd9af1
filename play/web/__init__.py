"""What every feature needs: the visitor, failures, health and QR codes."""
