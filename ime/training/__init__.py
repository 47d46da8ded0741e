"""Building and measuring models. Nothing that types imports this package."""
