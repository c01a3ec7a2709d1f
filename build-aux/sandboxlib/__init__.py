# SPDX-License-Identifier: GPL-2.0-or-later
"""The code behind build-aux/sandbox, which the tests import too. It keeps to Python 3.6."""

from .config import Options
from .daemons import Sandbox
from .folder import SandboxError
from .profiles import PROFILES
from .startup import up

__all__ = ["PROFILES", "Options", "Sandbox", "SandboxError", "up"]
