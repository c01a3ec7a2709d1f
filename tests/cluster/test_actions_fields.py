# SPDX-License-Identifier: GPL-2.0-or-later
"""Every editable field changes itself and no other, as its command line does, and can be undone.

A case is (field, typed text, what then differs in "scontrol show"). None stands for any value.
"""

import re

import pytest
from driver import Driver
from harness import Cluster

# These move by themselves, or name the object.
RESTLESS = {"JobId", "LastSchedEval", "SubmitTime", "AccrueTime", "AllocNode:Sid", "Command",
            "CPULoad", "FreeMem", "LastBusyTime", "Scheduler", "TRES", "ReqTRES"}
UNSET = ("", "(null)", "ALL")
# The first release in which sdeck can set the field.
SINCE = {"Extra": (23, 2), "MaxCPUsPerSocket": (23, 2), "PowerDownOnIdle": (23, 11)}
# Fields that some or all controllers do not let change, and what sdeck must then say.
DECLINED = {
    ("job", "BurstBuffer"): "does not support",
    # The controller wants the job's GPUs, or its sockets, named again in the same request.
    ("job", "MemPerTres"): "Invalid generic resource",
    ("job", "TresPerSocket"): "Invalid generic resource",
    ("job", "MCSLabel"): "did not change MCSLabel",
    ("reservation", "Features"): "does not support",
    ("reservation", "CoreCnt"): "can not be updated",
}
# Where the earlier value cannot be read, or setting it would not bring the earlier state back.
NO_UNDO = {
    "job": {"NumNodes", "Priority", "NumTasks", "MinMemoryCPU", "CoreSpec", "ThreadSpec",
            "Deadline", "NumCPUs"},
    "node": set(),
    "partition": {"Default", "OverTimeLimit", "PreemptMode"},
    "reservation": {"NodeCnt", "CoreCnt", "TRES", "Flags", "PartitionName"},
}
LATER = "2037-01-01T10:00:00"

JOB = [
    ("Name", "it's $new", {"JobName": "it's $new"}),
    ("TimeLimit", "1-2", {"TimeLimit": "1-02:00:00"}),
    ("Partition", "a b", {"Partition": "a,b"}),
    ("Account", "biology", {"Account": "biology"}),
    ("QOS", "high", {"QOS": "high"}),
    ("NumNodes", "2-3", {"NumNodes": "2-3", "NumCPUs?": None, "NumTasks?": None}),
    ("CPUsPerTask", "2", {"CPUs/Task": "2", "MinCPUsNode?": "2", "NumCPUs?": None}),
    ("MinMemoryNode", "1 GB", {"MinMemoryNode": "1G"}),
    ("MinMemoryCPU", "300", {"MinMemoryCPU": "300M", "MinMemoryNode": None}),
    ("TresPerNode", "gpu:2", {"TresPerNode": "gres:gpu:2"}),
    ("Comment", "a=b; c", {"Comment": "a=b; c"}),
    ("EligibleTime", "2037-01-01 10:00", {"EligibleTime": LATER}),
    ("Deadline", "2038-01-01", {"Deadline": "2038-01-01T00:00:00"}),
    ("Dependency", "afterok:1", {"Dependency": "afterok:1(unfulfilled)", "EligibleTime?": None}),
    ("Priority", "77", {"Priority": "77", "Nice": "0"}),
    ("Nice", "-7", {"Nice": "-7"}),
    ("ReservationName", "kept", {"Reservation": "kept"}),
    ("NumTasks", "3", {"NumTasks": "3", "NumCPUs?": None}),
    ("NumCPUs", "2", {"NumCPUs": "2"}),
    ("MinCPUsNode", "2", {"MinCPUsNode": "2", "NumCPUs?": None}),
    ("MinTmpDiskNode", "1g", {"MinTmpDiskNode": "1G"}),
    ("ReqNodeList", "n2", {"ReqNodeList": "n2"}),
    ("ExcNodeList", "n2 n3", {"ExcNodeList": "n[2-3]"}),
    ("Features", "fast&big", {"Features": "fast&big"}),
    ("Prefer", "fast", {"Prefer": "fast"}),
    ("Licenses", "tool:2", {"Licenses": "tool:2"}),
    ("BurstBuffer", "capacity=1G", {"BurstBuffer": None, "capacity?": None}),
    ("CoreSpec", "1", {"CoreSpec": "1", "OverSubscribe?": None, "Exclusive?": None}),
    ("ThreadSpec", "1", {"ThreadSpec": "1", "CoreSpec": None, "OverSubscribe?": None,
                         "Exclusive?": None}),
    ("Switches", "2", {"Switches": None}),
    ("TresPerJob", "gpu:1", {"TresPerJob": "gres:gpu:1"}),
    ("TresPerSocket", "gpu:1", {"TresPerSocket": "gres:gpu:1"}),
    ("TresPerTask", "gpu:1", {"TresPerTask": "gres:gpu:1"}),
    ("CpusPerTres", "gpu:1", {"CpusPerTres": "gres:gpu:1"}),
    ("MemPerTres", "gpu:100", {"MemPerTres": "gres:gpu:100", "MinMemoryTRES?": None}),
    ("StdOut", "/tmp/other", {"StdOut": "/tmp/other"}),
    ("WCKey", "key", {"WCKey": "key"}),
    ("MCSLabel", "physics", {"MCS_label": "physics"}),
    ("Extra", "more", {"Extra": "more"}),
    ("Contiguous", "1", {"Contiguous": "1"}),
    ("Reboot", "1", {"Reboot": "1"}),
    ("Requeue", "0", {"Requeue": "0"}),
]
NODE = [
    ("Reason", "bad fan", {"Reason": "bad fan"}),
    ("Comment", "rack 7", {"Comment": "rack 7"}),
    ("AvailableFeatures", "big fast new", {"AvailableFeatures": "big,fast,new",
                                           "ActiveFeatures?": None}),
    ("ActiveFeatures", "big", {"ActiveFeatures": "big"}),
    ("Gres", "scratch:5", {"Gres": "scratch:5"}),
    ("Weight", "40", {"Weight": "40"}),
]
PARTITION = [
    ("Nodes", "n1\nn2", {"Nodes": "n[1-2]", "TotalCPUs": "8", "TotalNodes": "2"}),
    ("State", "drain", {"State": "DRAIN"}),
    ("MaxTime", "90", {"MaxTime": "01:30:00"}),
    ("DefaultTime", "1h", {"DefaultTime": "01:00:00"}),
    ("MaxNodes", "2", {"MaxNodes": "2"}),
    ("AllowAccounts", "physics biology", {"AllowAccounts": None}),
    ("AllowGroups", "root", {"AllowGroups": "root"}),
    ("Hidden", "1", {"Hidden": "YES"}),
    ("MinNodes", "2", {"MinNodes": "2"}),
    ("MaxCPUsPerNode", "2", {"MaxCPUsPerNode": "2"}),
    ("MaxCPUsPerSocket", "2", {"MaxCPUsPerSocket": "2"}),
    ("OverTimeLimit", "unlimited", {"OverTimeLimit": "UNLIMITED"}),
    ("GraceTime", "30", {"GraceTime": "30"}),
    ("PreemptMode", "cancel", {"PreemptMode": "CANCEL"}),
    ("OverSubscribe", "FORCE:2", {"OverSubscribe": "FORCE:2"}),
    ("PriorityJobFactor", "5", {"PriorityJobFactor": "5"}),
    ("PriorityTier", "6", {"PriorityTier": "6"}),
    ("QoS", "high", {"QoS": "high"}),
    ("AllowQos", "high", {"AllowQos": "high"}),
    ("DenyAccounts", "biology", {"DenyAccounts": "biology"}),
    ("DenyQos", "high", {"DenyQos": "high"}),
    ("AllocNodes", "login[1-2]", {"AllocNodes": "login[1-2]"}),
    ("Alternate", "b", {"Alternate": "b"}),
    ("JobDefaults", "DefCpuPerGPU=2", {"JobDefaults": "DefCpuPerGPU=2"}),
    ("RootOnly", "1", {"RootOnly": "YES"}),
    ("ExclusiveUser", "1", {"ExclusiveUser": "YES"}),
    ("PowerDownOnIdle", "1", {"PowerDownOnIdle": "YES"}),
    ("Default", "1", {"Default": "YES"}),
]
NODES = {"Nodes?": None, "NodeCnt?": None, "CoreCnt?": None, "Flags?": None, "NodeName?": None,
         "CoreIDs?": None, "PartitionName?": None}
RESERVATION = [
    ("StartTime", "2036-01-01 9am", {"StartTime": "2036-01-01T09:00:00", "EndTime": None}),
    ("Duration", "2h", {"Duration": "02:00:00", "EndTime": "2036-01-01T12:00:00"}),
    ("EndTime", "2036-01-01 13:00", {"Duration": "03:00:00", "EndTime": "2036-01-01T13:00:00"}),
    ("Nodes", "n2,n3", NODES | {"Nodes": "n[2-3]"}),
    ("NodeCnt", "2", NODES | {"NodeCnt": "2"}),
    ("Users", "root", {"Users": "root"}),
    ("Accounts", "biology", {"Accounts": "biology"}),
    ("Flags", "daily maint", {"Flags": None}),
    ("Groups", "root", {"Groups": "root"}),
    ("PartitionName", "b", {"PartitionName": "b"}),
    ("CoreCnt", "2", NODES | {"CoreCnt": "2"}),
    ("TRES", "node=2", NODES | {"NodeCnt": "2"}),
    ("Features", "fast", {"Features": "fast"}),
    ("Licenses", "tool:1", {"Licenses": "tool:1"}),
    ("BurstBuffer", "1G", {"BurstBuffer": "1G"}),
    ("MaxStartDelay", "10", {"MaxStartDelay": "00:10:00"}),
]


@pytest.fixture(scope="module")
def site():
    conf = ["Licenses=tool:4", "GresTypes=gpu,scratch", "AllowSpecResourcesUsage=YES",
            "PreemptType=preempt/partition_prio", "PreemptMode=REQUEUE", "MCSPlugin=mcs/account",
            "MCSParameters=ondemand", "PriorityType=priority/basic", "TrackWCKey=yes",
            "SuspendProgram=/bin/true", "ResumeProgram=/bin/true", "SuspendTime=86400",
            "NodeName=n[1-4] Features=big,fast TmpDisk=2000", "NodeName=n4 Gres=scratch:9"]
    with Cluster.running(accounting=True, conf=conf) as cluster:
        cluster.run("sacctmgr", "-i", "add", "qos", "high")
        yield cluster


@pytest.fixture
def act(sdeck, site):
    return Driver(sdeck, site)


def show(cluster, kind, name):
    record = cluster.show(kind, name)
    if kind == "job":
        # The scheduler derives these.
        for key in ("Reason", "StartTime", "EndTime", "SchedNodeList"):
            record.pop(key, None)
        record["NumNodes"] = record["NumNodes"].replace("1-1", "1")
        if int(record["Priority"]) > 1000:
            record["Priority"] = "computed"
    if kind == "partition" and "ExclusiveUser" not in record:
        record["ExclusiveUser"] = "YES" if record.pop("Exclusive") == "USER" else "NO"
    # Without who set a reason and when, and with one spelling of GRES for all releases.
    return {key: re.sub(r" \[.*@.*\]$", "", value).replace("gres/", "gres:")
            for key, value in record.items() if key not in RESTLESS and value not in UNSET}


def differences(before, after):
    return {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}


def check_field(act, kind, make, field, typed, expected):
    """make(field) gives the name of an object as good as new. Keys with "?" may change."""
    def edit(how):
        name = make(field)
        before = show(act.cluster, kind, name)
        report = how(f"{kind}-edit", filter=f"{'id' if kind == 'job' else 'name'}:{name}",
                     **{field: typed})
        return name, report, before, differences(before, show(act.cluster, kind, name))

    name, report, before, changed = edit(act)
    release = tuple(map(int, re.findall(r"\d+", act.cluster.out("scontrol", "-V"))[:2]))
    if release < SINCE.get(field, release):
        assert "This release of Slurm cannot set" in report.message and not changed, report
        return
    if (kind, field) in DECLINED and not report.done:
        assert DECLINED[kind, field] in report.message and not changed, report
        return
    assert report.done, report
    assert changed and set(changed) <= {key.rstrip("?") for key in expected}, changed
    for key, value in expected.items():
        assert key.endswith("?") or key in changed and value in (None, changed[key]), changed
    undo = act("undo")
    assert bool(undo.refusal) == (field in NO_UNDO[kind]), undo
    if not undo.refusal:
        assert undo.done, undo
        assert not (left := differences(before, show(act.cluster, kind, name))), f"undo left {left}"
    assert (shell := edit(act.in_shell)[3]) == changed, f"the command changed {shell}"


def check_fields(act, kind, make, cases):
    assert {case[0] for case in cases} == set(vars(act())[f"{kind}-edit"])
    failures = []
    for case in cases:
        try:
            check_field(act, kind, make, *case)
        except Exception as error:
            failures.append(f"{case[0]}: {str(error).splitlines()[0]}")
    assert not failures, "\n".join(failures)


def test_job_fields(act, site):
    def make(field):
        site.run("scancel", "--name=old")
        return site.submit("-Jold", "-Aphysics", "-t10", "--nice=-5", "-o/tmp/out", "-e/tmp/err",
                           "--begin=2036-06-01", *options.get(field, ["--mem=200"]))

    options = {"TresPerSocket": ["--sockets-per-node=1", "--gpus-per-socket=2"],
               "TresPerTask": ["-n1"], "CpusPerTres": ["--gres=gpu:1"],
               "MemPerTres": ["--gres=gpu:1", "--mem-per-gpu=50"]}
    assert site.submit("-H") == "1"
    site.run("scontrol", "create", "reservation=kept", "start=2035-01-01", "duration=60",
             "nodes=n1", "accounts=physics")
    check_fields(act, "job", make, JOB)


def test_node_fields(act, site):
    def make(_field):
        site.run("scontrol", "update", "node=n4", "state=drain", "reason=old", "comment=old",
                 "AvailableFeatures=big,fast", "ActiveFeatures=big,fast", "gres=scratch:9",
                 "weight=1")
        return "n4"

    check_fields(act, "node", make, NODE)


def test_partition_fields(act, site):
    def make(_field):
        site.run("scontrol", "delete", "partition=c", check=False)
        site.run("scontrol", "create", "partition=c", "nodes=n[1-3]", "DefaultTime=5")
        return "c"

    try:
        check_fields(act, "partition", make, PARTITION)
    finally:
        site.run("scontrol", "update", "partition=a", "default=yes")


def test_reservation_fields(act, site):
    def make(field):
        site.run("scontrol", "delete", "reservation=r", check=False)
        site.run("scontrol", "create", "reservation=r", "start=2036-01-01T10:00", "duration=60",
                 "accounts=physics", "nodes=n2", *(["CoreCnt=1"] if field == "CoreCnt" else []))
        return "r"

    check_fields(act, "reservation", make, RESERVATION)
