"""The command line: read, call the engine, print."""
