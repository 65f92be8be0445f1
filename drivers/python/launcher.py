#!python
"""The `numgames` command that pip installs.

The program lies in the package, so that it finds the wheel's libraries wherever pip puts them.
"""

import os
import sys
from importlib.machinery import PathFinder

# Importing the package would load NumPy, which takes longer than many commands.
package = PathFinder.find_spec("numgames")
if package is None or package.origin is None:
    sys.exit("numgames: this Python cannot find the package numgames; install it again")
os.execv(os.path.join(os.path.dirname(package.origin), "bin", "numgames"), sys.argv)
