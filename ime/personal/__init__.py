"""What one user has taught the assistant."""
