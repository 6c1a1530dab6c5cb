"""All that is not drawing. CALC and Card Pro show it, and feed it input."""
