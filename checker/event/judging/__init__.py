"""What judges decide on one list, and the rulings that hold for every list."""
