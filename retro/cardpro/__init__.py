"""Card Pro 2: twelve card games and a paint program on an Amiga."""
