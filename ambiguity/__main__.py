"""Run the command line as `python -m ambiguity`."""

from ambiguity.cli.app import main

if __name__ == "__main__":
    main()
