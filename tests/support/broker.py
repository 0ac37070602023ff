"""A real MQTT broker on loopback, and a subscriber that collects what it passes on."""

import getpass
import json
import signal
import subprocess
import threading
import uuid

from paho.mqtt import client as paho

from tests.support.rtsp import free_port, wait_for


def write_certificate(folder, name="127.0.0.1"):
    """A self-signed certificate, which is its own authority. Returns its file and its key's."""
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    command += f" -subj /CN={name} -addext subjectAltName=IP:{name}"
    subprocess.run([*command.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    return certificate, key


class Broker:
    """Debian's mosquitto. It writes each change to disk, so that it can be killed and started again.

    `settings` are further lines for its config. With `login`, a name and password, no one else gets in.
    """

    def __init__(self, folder, *settings, login=None, tls=False, host="127.0.0.1"):
        self.host, self.port, self.login = host, free_port(), login
        self.url = f"mqtt{'s' * tls}://{host}:{self.port}"
        folder = folder / f"mosquitto-{self.port}"
        folder.mkdir(parents=True)
        self._log, self._config = folder / "log", folder / "mosquitto.conf"
        lines = [f"user {getpass.getuser()}", "persistence true", f"persistence_location {folder}/"]
        lines += ["autosave_on_changes true", "autosave_interval 1", "max_queued_messages 0"]
        lines.append(f"log_dest file {self._log}")
        lines += ["set_tcp_nodelay true", f"allow_anonymous {str(not login).lower()}", *settings]
        if login:
            subprocess.run(["mosquitto_passwd", "-c", "-b", folder / "passwords", *login], check=True)
            lines.append(f"password_file {folder}/passwords")
        lines.append(f"listener {self.port} {host}")
        self.ca = None
        if tls:
            self.ca, key = write_certificate(folder, host)
            lines += [f"certfile {self.ca}", f"keyfile {key}"]
        self._config.write_text("\n".join(lines) + "\n")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self._log.write_text("")
        self._process = subprocess.Popen(["mosquitto", "-c", self._config], stderr=subprocess.DEVNULL)
        wait_for(lambda: " running" in self._log.read_text() or self._process.poll() is not None)
        assert self._process.poll() is None, self._log.read_text()
        return self

    def stop(self):
        """In good order. Killed, it may lose a message that it has just acknowledged."""
        self.thaw()
        self._process.terminate()
        self._process.wait()

    def kill(self):
        self._process.kill()
        self._process.wait()

    def freeze(self):
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)


class Subscriber:
    """Its session lasts, so the broker keeps what it misses. `messages` are dicts, with their "topic" added."""

    def __init__(self, broker, topic="#", on_message=None, port=None):
        """`port` is that of another of the broker's listeners."""
        self.messages, self._port = [], port or broker.port
        self._on_message = on_message or self.messages.append
        self._broker, self._subscribed = broker, threading.Event()
        self._client = client = paho.Client(paho.CallbackAPIVersion.VERSION2, uuid.uuid4().hex, False)
        client.reconnect_delay_set(0.1, 0.2)
        if broker.login:
            client.username_pw_set(*broker.login)
        if broker.ca:
            client.tls_set(str(broker.ca))
        client.on_connect = lambda client, *_: client.subscribe(topic, qos=1)
        client.on_subscribe = lambda *_: self._subscribed.set()
        client.on_message = lambda _client, _data, got: self._on_message(
            json.loads(got.payload) | {"topic": got.topic}
        )

    def __enter__(self):
        self._client.connect(self._broker.host, self._port)
        self._client.loop_start()
        assert self._subscribed.wait(20)
        return self

    def __exit__(self, *_):
        self._client.disconnect()
        self._client.loop_stop()
        del self._client

    def of(self, kind):
        """The messages of one type, each once, in the order that they first came."""
        return list(
            {each.get("id", id(each)): each for each in self.messages[:] if each["type"] == kind}.values()
        )
