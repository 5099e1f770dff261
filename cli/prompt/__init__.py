"""The prompt that `play` starts. Nothing else loads prompt_toolkit."""
