# SPDX-License-Identifier: GPL-2.0-or-later
"""What the tests use. The fixtures are in conftest.py; each module here says how to use it."""

from .cluster import Cluster
from .gui import Table, Widget, Window
from .runner import Sdeck
from .support import AUX, needs_root, wait_equal, wait_until

__all__ = ["AUX", "Cluster", "Sdeck", "Table", "Widget", "Window", "needs_root", "wait_equal",
           "wait_until"]
