"""What may happen, worked out by the rules that judge what does."""
