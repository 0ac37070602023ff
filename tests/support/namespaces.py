"""Two hosts, each a network namespace that reaches only the other."""

import contextlib
import os
import secrets
import shutil
import subprocess
import time

import psutil

NEAR, FAR = "10.77.0.1", "10.77.0.2"


def possible():
    name = f"pipeline{os.getpid()}"
    made = (
        shutil.which("ip")
        and not subprocess.run(["ip", "netns", "add", name], capture_output=True).returncode
    )
    return bool(made) and not subprocess.run(["ip", "netns", "delete", name]).returncode


class Hosts(contextlib.ExitStack):
    """`NEAR` and `FAR`, joined by a link called "wire". On leaving, all that runs on them is killed."""

    def __enter__(self):
        super().__enter__()
        try:
            name = f"pipeline{os.getpid()}-{secrets.token_hex(2)}"
            self._spaces = {host: f"{name}-{host[-1]}" for host in (NEAR, FAR)}
            for host, space in self._spaces.items():
                _ip("netns", "add", space)
                self.callback(self._remove, host)
            near, far = self._spaces.values()
            _ip("link", "add", "wire", "netns", near, "type", "veth", "peer", "name", "wire", "netns", far)
            for host, space in self._spaces.items():
                _ip("-n", space, "address", "add", f"{host}/24", "dev", "wire")
                for link in ("lo", "wire"):
                    _ip("-n", space, "link", "set", link, "up")
        except BaseException:
            self.close()
            raise
        return self

    def command(self, host, *arguments):
        return ["ip", "netns", "exec", self._spaces[host], *map(str, arguments)]

    def cut(self):
        """At the far end, so that the near one hears only silence."""
        _ip("-n", self._spaces[FAR], "link", "set", "wire", "down")

    def mend(self):
        _ip("-n", self._spaces[FAR], "link", "set", "wire", "up")

    def traffic(self, host):
        """The bytes that it has sent and received on the wire."""
        files = (f"/sys/class/net/wire/statistics/{way}_bytes" for way in ("tx", "rx"))
        return tuple(map(int, _ip("netns", "exec", self._spaces[host], "cat", *files).split()))

    def processes(self, host):
        found = []
        for pid in _ip("netns", "pids", self._spaces[host]).split():
            with contextlib.suppress(psutil.NoSuchProcess):
                found.append(psutil.Process(int(pid)))
        return found

    def _remove(self, host):
        """All that runs in our namespace is ours."""
        while processes := self.processes(host):
            for process in processes:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
            time.sleep(0.1)
        _ip("netns", "delete", self._spaces[host])


def _ip(*arguments):
    return subprocess.run(["ip", *arguments], check=True, capture_output=True, text=True).stdout
