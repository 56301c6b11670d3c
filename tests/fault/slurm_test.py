"""campaign.sbatch, on a one-node Slurm of its own that listens only on loopback."""

import getpass
import os
import socket
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from binary.tools import run

from fault.tool import cairn_fault, program

CAMPAIGN = ("--scenario", "rolled-back", "--scenario", "genuine", "--sample", "500")

CONFIGURATION = """
ClusterName=cairn
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=node Default=YES
"""


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_until(is_ready: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not is_ready():
        if time.monotonic() > deadline:
            raise TimeoutError("the cluster did not start")
        time.sleep(0.2)


class SlurmTest(unittest.TestCase):
    def start(self, env: dict[str, str], *command: str) -> None:
        daemon = subprocess.Popen(command, env=env)
        self.addCleanup(daemon.wait)
        self.addCleanup(daemon.terminate)

    def cluster(self, folder: Path) -> dict[str, str]:
        """Returns the environment that names it."""
        path = f"{program().parent}:{os.environ['PATH']}:/usr/sbin"
        env = {"PATH": path, "SLURM_CONF": str(folder / "slurm.conf")}
        ports, user = [free_port(), free_port()], getpass.getuser()
        text = CONFIGURATION.format(host="localhost", ports=ports, user=user, folder=folder)
        (folder / "slurm.conf").write_text(text)
        run("mungekey", "--create", f"--keyfile={folder}/munge.key", env=env)
        files = [f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed", "log")]
        self.start(env, "munged", "--foreground", f"--socket={folder}/munge.socket", *files)
        wait_until((folder / "munge.socket").exists)
        self.start(env, "slurmctld", "-D")
        self.start(env, "slurmd", "-D", "-N", "node")
        wait_until(lambda: run("sinfo", "--noheader", "--format=%T", env=env).strip() == "idle")
        return env

    def test_an_array_gives_the_results_of_one_run(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory(dir="/tmp")))
        folder.chmod(0o755)
        env = self.cluster(folder)
        script = Path("tools/fault/campaign.sbatch").resolve()
        run(
            "sbatch",
            "--wait",
            "--array=1-3",
            script,
            "my shards",
            *CAMPAIGN,
            folder=folder,
            env=env,
        )

        shards = sorted(folder.glob("my shards/shard-*"))
        self.assertEqual(len(shards), 3)
        merged = cairn_fault("merge", *shards, "-o", folder / "merged")
        self.assertEqual(merged, cairn_fault("run", *CAMPAIGN, "-o", folder / "whole"))
