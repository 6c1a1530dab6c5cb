import sys

from retro.commands.main import main

sys.exit(main())
