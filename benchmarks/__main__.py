"""Usage: python -m benchmarks [python] [command] [http] [browser]. It times the installed library."""

import sys

import ddi_core
from benchmarks import api, browser, commands, engine
from benchmarks.inputs import Inputs
from ddi_core.regimen.wording import banner
from ddi_core.terminal import output

DOORS = {"python": engine.run, "command": commands.run, "http": api.run, "browser": browser.run}

if not set(sys.argv[1:]) <= set(DOORS):
    sys.exit(__doc__)
inputs = Inputs(ddi_core.open_library())
output.say(banner(inputs.library))
for door in sys.argv[1:] or DOORS:
    output.table(door, DOORS[door](inputs))
