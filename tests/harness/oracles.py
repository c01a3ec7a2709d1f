# SPDX-License-Identifier: GPL-2.0-or-later
"""What Slurm's own commands say, in the units of sdeck's JSON.

    squeue(cluster, name="%j", cpus="%C")["12"]["cpus"]
    by("name", sdeck.export("nodes"))["n1"]
    pick(row, "cpus", "gpus") == (4, 3)
"""

import time

SEPARATOR = "\x1f"


def by(column, rows):
    keyed = {row[column]: row for row in rows}
    assert len(keyed) == len(rows), f"a {column} occurs twice"
    return keyed


def pick(row, *columns):
    return tuple(row[column] for column in columns)


def listing(cluster, command, key, fields):
    text = cluster.out(*command, "-h", "-o", SEPARATOR.join([key, *fields.values()]))
    lines = (line.split(SEPARATOR) for line in text.split("\n") if line)
    return {first: dict(zip(fields, rest)) for first, *rest in lines}


def squeue(cluster, **fields):
    """By job id. It includes finished jobs, and task lists are not cut."""
    return listing(cluster, ["env", "SLURM_BITSTR_LEN=0", "squeue", "-a", "-t", "all"], "%i",
                   fields)


def sinfo_nodes(cluster, **fields):
    return listing(cluster, ["sinfo", "-aN"], "%N", fields)


def sinfo_partitions(cluster, **fields):
    return listing(cluster, ["sinfo", "-a"], "%R", fields)


def seconds(clock):
    """Of [[days-]hours:]minutes:seconds; None for words such as UNLIMITED."""
    if not clock[0].isdigit():
        return None
    days, _, rest = clock.rpartition("-")
    parts = reversed(rest.split(":"))
    return int(days or 0) * 86400 + sum(int(part) * 60 ** i for i, part in enumerate(parts))


def epoch(timestamp):
    return int(time.mktime(time.strptime(timestamp, "%Y-%m-%dT%H:%M:%S")))
