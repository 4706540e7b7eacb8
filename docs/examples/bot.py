"""A bot that plays from `export json kuhn.json`. Try: python bot.py kuhn.json second Q bet"""

import json
import random
import sys
from pathlib import Path

path, *seen = sys.argv[1:]
decisions = json.loads(Path(path).read_text())["decisions"]
chances = decisions[" ".join(seen)]
print(*random.choices(list(chances), weights=list(chances.values())))
