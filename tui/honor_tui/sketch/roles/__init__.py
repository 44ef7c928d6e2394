"""What a round's screen does for each role: choosing, drawing, guessing, and the result."""
