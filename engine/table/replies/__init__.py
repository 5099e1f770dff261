"""What a command answers. The shell, the prompt, scripts and the page all reply through this."""
