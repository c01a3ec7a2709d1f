# SPDX-License-Identifier: GPL-2.0-or-later
"""Brings a sandbox up, new or as it was left."""

import contextlib
import os
from typing import List

from . import config, users
from .daemons import Sandbox
from .folder import SandboxError, find_program
from .profiles import PROFILES


def add_associations(sandbox: Sandbox, cluster: str, people: List[users.User]) -> None:
    """The caller joins every account: without root, it stands in for all the users."""
    me = users.caller()
    accounts = sorted({user.group for user in people})
    sandbox.run("sacctmgr", "-i", "add", "cluster", cluster)
    sandbox.run("sacctmgr", "-i", "add", "account", ",".join(accounts))
    for account in accounts:
        members = [user.name for user in people if user.group == account and users.is_root()]
        sandbox.run("sacctmgr", "-i", "add", "user", ",".join([me, *members]), f"account={account}")


def start_accounting(sandbox: Sandbox) -> None:
    if not (sandbox.home / "db").exists():
        sandbox.run(find_program("mariadb-install-db", "mysql_install_db"),
                    *sandbox.database_options(), "--skip-test-db", "--force",
                    "--auth-root-authentication-method=socket")
    sandbox.start("mariadb")
    sandbox.start("slurmdbd")


def start_all(sandbox: Sandbox, options: config.Options, fresh: bool) -> None:
    profile = PROFILES[options.profile]
    sandbox.start("munged")
    if "slurmdbd" in sandbox.daemons():
        start_accounting(sandbox)
    if fresh and (options.beside or "slurmdbd" in sandbox.daemons()):
        add_associations(sandbox, options.name, profile.people)
    sandbox.start("slurmctld")
    for worker in sandbox.manifest()["workers"]:
        if fresh or not sandbox.pids(worker):
            sandbox.launch(worker)
    sandbox.wait_for_nodes()
    if fresh:
        profile.populate(sandbox)


def up(sandbox: Sandbox, options: config.Options) -> None:
    """The options only count the first time. A failure leaves nothing running."""
    fresh = not sandbox.exists()
    complete = sandbox.home / "complete"
    if not fresh and not complete.exists():
        raise SandboxError(f"the first start in {sandbox.home} did not finish; use a new folder")
    # The sandbox's other users must be able to read its files.
    umask = os.umask(0o022)
    claims = contextlib.ExitStack()
    try:
        if fresh:
            config.create(sandbox, PROFILES[options.profile], options, claims)
        if "libnss_wrapper" in sandbox.run("true").stderr:
            raise SandboxError("nss_wrapper is not installed; build-aux/run --sandbox installs it")
        start_all(sandbox, options, fresh)
        complete.touch()
    except BaseException:
        if sandbox.exists():
            sandbox.kill()
        raise
    finally:
        claims.close()
        os.umask(umask)
