"""The command line: `commands/`, and what they share. Nothing else prints."""
