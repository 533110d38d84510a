"""The commands. Those that share a module need much the same code, so start-up stays quick."""
