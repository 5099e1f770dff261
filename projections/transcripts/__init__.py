"""Transcripts: one file for each format."""
