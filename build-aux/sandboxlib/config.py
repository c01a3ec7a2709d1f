# SPDX-License-Identifier: GPL-2.0-or-later
"""Writes a new sandbox's configuration files."""

import contextlib
import json
import os
import random
import re
import socket
from typing import Callable, Dict, Iterable, List, Mapping, NamedTuple, Optional, Sequence, Tuple

from . import users
from .folder import Folder, SandboxError, find_program

WORKER_SHAPE = "CPUs=4 RealMemory=4000"
# Keys that slurm.conf may hold many times, each with its own name.
NAMED_KEYS = ("nodename", "partitionname", "nodeset", "downnodes", "include")


class Options(NamedTuple):
    profile: str = "demo"
    name: str = "sandbox"
    accounting: bool = False
    conf: Sequence[str] = ()
    nodes: Sequence[str] = ()
    files: Mapping[str, str] = {}
    # A running sandbox with accounting, whose munged and slurmdbd this one uses too.
    beside: Optional[Folder] = None


class Profile(NamedTuple):
    conf: Sequence[str]
    # Host lists of the nodes that get a slurmd.
    workers: Sequence[str]
    people: List[users.User]
    populate: Callable[[Folder], None] = lambda _folder: None
    accounting: bool = False
    # The worker that answers for nodes without a slurmd; by default nothing does.
    stand_in: str = ""


def expand(hostlist: str) -> List[str]:
    """Slurm's commands cannot do this before there is a slurm.conf."""
    names = []
    for item in re.findall(r"(?:[^,\[]|\[[^\]]*\])+", hostlist):
        match = re.fullmatch(r"(.*?)\[([\d,-]+)\](.*)", item)
        if not match:
            names.append(item)
            continue
        for span in match.group(2).split(","):
            first, _, last = span.partition("-")
            for number in range(int(first), int(last or first) + 1):
                names += expand(f"{match.group(1)}{number:0{len(first)}}{match.group(3)}")
    return names


def merge(lines: Iterable[str]) -> List[Dict[str, str]]:
    """One record per setting, node or partition, in which later lines win."""
    records: Dict[Tuple[str, str], Dict[str, str]] = {}
    for line in lines:
        pairs = re.findall(r'(\w+)=("[^"]*"|\S*)', line)
        if not pairs:
            raise SandboxError(f"not a KEY=VALUE line of slurm.conf: {line}")
        key, value = pairs[0]
        for name in expand(value) if key == "NodeName" else [value]:
            identity = (key.lower(), name if key.lower() in NAMED_KEYS else "")
            records.setdefault(identity, {}).update([(key, name), *pairs[1:]])
    return list(records.values())


def claim(port: int, claims: contextlib.ExitStack) -> None:
    """Keeps other sandboxes off a port until claims is closed. OSError if it is claimed already.

    An abstract socket needs no file that all users share, and ends with its process.
    """
    claims.enter_context(socket.socket(socket.AF_UNIX)).bind(f"\0sdeck-sandbox-port-{port}")


def free_ports(names: Sequence[str], claims: contextlib.ExitStack) -> Dict[str, int]:
    """Below the range of outgoing connections, which could take a stopped daemon's port."""
    ports: List[int] = []
    while len(ports) < len(names):
        port = random.SystemRandom().randrange(10000, 32000)
        with socket.socket() as probe, contextlib.suppress(OSError):
            claim(port, claims)
            probe.bind(("127.0.0.1", port))
            ports.append(port)
    return dict(zip(names, ports))


def shared_lines(folder: Folder) -> List[str]:
    return [
        f"SlurmUser={users.caller()}",
        "AuthType=auth/munge",
        f"AuthInfo=socket={folder.home}/munge.sock",
        "CommunicationParameters=NoInAddrAny,NoCtldInAddrAny",
    ]


def controller_lines(folder: Folder, name: str, ports: Dict[str, int]) -> List[str]:
    home = folder.home
    return [
        f"ClusterName={name}",
        "SlurmctldHost=localhost(127.0.0.1)",
        f"SlurmctldPort={ports['slurmctld']}",
        f"SlurmdPort={ports['nobody']}",
        f"SlurmdUser={users.caller()}",
        f"StateSaveLocation={home}/state",
        f"SlurmdSpoolDir={home}/spool/%n",
        f"SlurmctldPidFile={home}/slurmctld.pid",
        f"SlurmdPidFile={home}/spool/%n.pid",
        f"SlurmctldLogFile={home}/log/slurmctld.log",
        f"SlurmdLogFile={home}/log/%n.log",
        "MpiDefault=none",
        "ProctrackType=proctrack/linuxproc",
        "TaskPlugin=task/none",
        "JobAcctGatherType=jobacct_gather/linux",
        "SelectType=select/cons_tres",
        "SelectTypeParameters=CR_Core_Memory",
        "SlurmdParameters=config_overrides",
        # Nodes must not relay messages: some have no daemon.
        "TreeWidth=65533",
        "ReturnToService=2",
        "KillWait=2",
        "MailProg=/bin/true",
        "MaxJobCount=300000",
        "MaxArraySize=100001",
        "GresTypes=gpu",
    ]


def accounting_lines(folder: Folder, ports: Mapping[str, int]) -> List[str]:
    return [
        "AccountingStorageType=accounting_storage/slurmdbd",
        "AccountingStorageHost=127.0.0.1",
        f"AccountingStoragePort={ports['slurmdbd']}",
        f"AccountingStoragePass={folder.home}/munge.sock",
        "AccountingStorageTRES=gres/gpu",
        "PriorityType=priority/multifactor",
        "PriorityWeightAge=1000",
        "PriorityWeightFairshare=10000",
        "PriorityWeightJobSize=1000",
    ]


def write(folder: Folder, name: str, lines: Iterable[str], mode: int = 0o644) -> None:
    path = folder.home / name
    path.touch(mode)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def write_database_files(folder: Folder, ports: Dict[str, int]) -> None:
    password = os.urandom(12).hex()
    write(folder, "slurmdbd.conf", shared_lines(folder) + [
        "DbdHost=localhost",
        f"DbdPort={ports['slurmdbd']}",
        f"PidFile={folder.home}/slurmdbd.pid",
        f"LogFile={folder.home}/log/slurmdbd.log",
        "StorageType=accounting_storage/mysql",
        "StorageHost=127.0.0.1",
        f"StoragePort={ports['mariadb']}",
        "StorageUser=slurm",
        f"StoragePass={password}",
    ], 0o600)
    grant = f"grant all on slurm_acct_db.* to slurm@localhost identified by '{password}';"
    write(folder, "grant.sql", [grant], 0o600)


def gpu_lines(folder: Folder, node: Dict[str, str]) -> Iterable[str]:
    """Slurm only hands out GPUs that have a device file, and any file will do."""
    first = 0
    for model, count in re.findall(r"(?:^|,)gpu:(?:([^:,]+):)?(\d+)(?=,|$)", node.get("Gres", "")):
        for number in range(first, first + int(count)):
            device = folder.home / "dev" / f"gpu{number}"
            device.touch()
            kind = f" Type={model}" if model else ""
            yield f"NodeName={node['NodeName']} Name=gpu{kind} File={device}"
        first += int(count)


def slurm_release(folder: Folder) -> Tuple[int, ...]:
    version = folder.run(find_program("slurmctld"), "-V").stdout.split()[-1]
    return tuple(int(part) for part in version.split(".")[:2])


def make_folders(folder: Folder) -> None:
    # Socket paths hold 107 bytes, and slurm.conf has no quoting that every key accepts.
    if not re.fullmatch(r"[\w/.+@-]{1,70}", str(folder.home)):
        raise SandboxError("the folder's path must be plain and at most 70 characters long")
    if folder.home.exists() and any(folder.home.iterdir()):
        raise SandboxError(f"{folder.home} is neither empty nor a sandbox")
    for name in ("dev", "log", "spool", "state", "tmp", "work"):
        (folder.home / name).mkdir(parents=True)
    folder.home.chmod(0o755 if users.is_root() else 0o700)
    folder.work.chmod(0o1777)


def create(folder: Folder, profile: Profile, options: Options,
           claims: contextlib.ExitStack) -> None:
    accounting = options.accounting or profile.accounting
    workers = expand(",".join([*profile.workers, *options.nodes]))
    databases = ["mariadb", "slurmdbd"] if accounting else []
    ports = free_ports(["slurmctld", "nobody", *databases, *workers], claims)
    services = options.beside or folder
    database_ports = options.beside.manifest()["ports"] if options.beside else ports
    records = merge([
        *shared_lines(services),
        *controller_lines(folder, options.name, ports),
        *(accounting_lines(services, database_ports) if "slurmdbd" in database_ports else []),
        *profile.conf,
        *(f"NodeName={names} {WORKER_SHAPE}" for names in options.nodes),
        *options.conf,
    ])
    make_folders(folder)
    users.write_databases(folder.home, profile.people if users.is_root() else [])
    if slurm_release(folder) >= (24, 5):
        write(folder, "cgroup.conf", ["CgroupPlugin=disabled"])
    gpus: List[str] = []
    for node in (record for record in records if "NodeName" in record):
        owner = node["NodeName"] if node["NodeName"] in workers else profile.stand_in or "nobody"
        node.update(NodeAddr="127.0.0.1", Port=str(ports[owner]))
        if owner == node["NodeName"]:
            gpus += gpu_lines(folder, node)
    write(folder, "gres.conf", gpus)
    write(folder, "slurm.conf", (
        " ".join(f"{key}={value}" for key, value in record.items() if value)
        for record in records if next(iter(record.values()))))
    write(folder, "munge.key", [os.urandom(64).hex()], 0o600)
    if accounting:
        write_database_files(folder, ports)
    for name, text in options.files.items():
        write(folder, name, text.splitlines(), 0o755 if text.startswith("#!") else 0o644)
    folder.manifest_path.write_text(
        json.dumps({"token": os.urandom(12).hex(), "ports": ports, "workers": workers}))
