"""Where to click in any state: the exact search where it reaches, and else a look ahead."""
