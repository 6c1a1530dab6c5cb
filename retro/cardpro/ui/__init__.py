"""What every screen is made of: spots, the cursor, requesters and help pages."""
