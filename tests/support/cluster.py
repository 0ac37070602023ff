"""A Ray head and a worker, each in a network namespace that reaches only the other."""

import contextlib
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.rtsp import wait_for

HEAD, WORKER = "10.77.0.1", "10.77.0.2"
TOKEN = secrets.token_hex(32)
ADDRESS = f"{HEAD}:6379"


def possible():
    name = f"pipeline{os.getpid()}"
    made = (
        shutil.which("ip")
        and not subprocess.run(["ip", "netns", "add", name], capture_output=True).returncode
    )
    return bool(made) and not subprocess.run(["ip", "netns", "delete", name]).returncode


class Cluster(contextlib.ExitStack):
    def __enter__(self):
        super().__enter__()
        try:
            self._spaces = {host: f"pipeline{os.getpid()}-{host[-1]}" for host in (HEAD, WORKER)}
            self._folder = self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            for space in self._spaces.values():
                _ip("netns", "add", space)
                self.callback(self._remove, space)
            head, worker = self._spaces.values()
            _ip("link", "add", "wire", "netns", head, "type", "veth", "peer", "name", "wire", "netns", worker)
            for host, space in self._spaces.items():
                _ip("-n", space, "address", "add", f"{host}/24", "dev", "wire")
                for link in ("lo", "wire"):
                    _ip("-n", space, "link", "set", link, "up")
            self._start(
                HEAD, "--head", "--num-cpus=0", "--include-dashboard=false", f"--temp-dir={self._folder}"
            )
            self._start(WORKER, f"--address={ADDRESS}", "--num-cpus=2")
        except BaseException:
            self.close()
            raise
        return self

    def command(self, host, *arguments):
        settings = (
            "RAY_USAGE_STATS_ENABLED=0",
            f"RAY_TMPDIR={self._folder}",
            "RAY_AUTH_MODE=token",
            f"RAY_AUTH_TOKEN={TOKEN}",
        )
        return ["ip", "netns", "exec", self._spaces[host], "env", *settings, *map(str, arguments)]

    def kill_a_busy_worker(self):
        def busy():
            with contextlib.suppress(psutil.Error):
                return [
                    p for p in self._processes(self._spaces[WORKER]) if p.cmdline()[0].startswith("ray::_do")
                ]

        wait_for(busy)
        with contextlib.suppress(psutil.Error, IndexError, TypeError):
            busy()[0].kill()
            return True
        return False

    def _start(self, host, *options):
        options = (
            f"--node-ip-address={host}",
            "--disable-usage-stats",
            "--object-store-memory=100000000",
            *options,
        )
        command = self.command(host, Path(sys.executable).with_name("ray"), "start", *options)
        with tempfile.TemporaryFile() as log:
            done = subprocess.run(command, stdout=log, stderr=log, timeout=120)
            log.seek(0)
            assert not done.returncode, log.read().decode()

    def _processes(self, space):
        return [
            psutil.Process(int(pid))
            for pid in _ip("netns", "pids", space).split()
            if psutil.pid_exists(int(pid))
        ]

    def _remove(self, space):
        """All that runs in our namespace is ours."""
        while pids := _ip("netns", "pids", space).split():
            for pid in pids:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(int(pid), 9)
            time.sleep(0.1)
        _ip("netns", "delete", space)


def _ip(*arguments):
    return subprocess.run(["ip", *arguments], check=True, capture_output=True, text=True).stdout
