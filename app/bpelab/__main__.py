"""`python -m bpelab`."""

from bpelab.cli import main

if __name__ == "__main__":
    main()
