"""The attention LSTM and its weights, shared by both languages."""
