#!/usr/bin/env python
from palestra.cli import main

if __name__ == "__main__":
    main()
