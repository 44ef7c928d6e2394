"""What every screen is built from: colours, a grid of cells, keys and motion."""
