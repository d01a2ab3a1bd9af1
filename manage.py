#!/usr/bin/env python3
from rulebook.site.cli import main

if __name__ == "__main__":
    main()
