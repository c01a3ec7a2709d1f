# SPDX-License-Identifier: GPL-2.0-or-later
"""The sandbox's users. They exist only in two files, which nss_wrapper serves."""

import grp
import os
import pwd
from pathlib import Path
from typing import Dict, List, NamedTuple


class User(NamedTuple):
    name: str
    uid: int
    # The name of both its Unix group and its Slurm account.
    group: str
    gid: int


PEOPLE = [
    User("alice", 21001, "physics", 21001),
    User("bob", 21002, "biology", 21002),
    User("carol", 21003, "chemistry", 21003),
    User("dave", 21004, "physics", 21001),
    User("erin", 21005, "biology", 21002),
]
# tests/bench/load.c submits as these.
CROWD = [User(f"user{i:03}", 20000 + i, f"group{i % 12:02}", 20000 + i % 12) for i in range(200)]
BY_NAME: Dict[str, User] = {user.name: user for user in PEOPLE + CROWD}


def is_root() -> bool:
    return os.getuid() == 0


def caller() -> str:
    return pwd.getpwuid(os.getuid()).pw_name


def switch_to(name: str) -> List[str]:
    """The words that make the command after them run as that user."""
    if name == caller():
        return []
    user = BY_NAME[name]
    return ["setpriv", f"--reuid={user.uid}", f"--regid={user.gid}", "--clear-groups"]


def database_variables(home: Path) -> Dict[str, str]:
    return {
        "LD_PRELOAD": "libnss_wrapper.so",
        "NSS_WRAPPER_PASSWD": f"{home}/passwd",
        "NSS_WRAPPER_GROUP": f"{home}/group",
    }


def write_databases(home: Path, users: List[User]) -> None:
    """The machine's other users are left out, so that none can clash with ours."""
    passwd = [":".join(map(str, pwd.getpwuid(uid))) for uid in sorted({0, os.getuid()})]
    passwd += [f"{user.name}:x:{user.uid}:{user.gid}::{home}/work:/bin/sh" for user in users]
    groups = {user.gid: user.group for user in users}
    for gid in (0, os.getgid()):
        try:
            groups[gid] = grp.getgrgid(gid).gr_name
        except KeyError:
            groups[gid] = caller()
    (home / "passwd").write_text("".join(f"{line}\n" for line in passwd))
    (home / "group").write_text("".join(f"{name}:x:{gid}:\n" for gid, name in groups.items()))
