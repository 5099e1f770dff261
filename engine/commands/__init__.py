"""The one grammar of the shell, the prompt, scripts and the page."""
