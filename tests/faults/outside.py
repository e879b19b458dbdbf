"""Real servers that Eventsite did not start, on loopback."""

import contextlib
import os
import secrets
import shutil
from dataclasses import dataclass

import psycopg
import pytest

from eventsite.postgres import cluster
from tests.processes import Background, free_port, wait_for


@dataclass
class OutsidePostgres:
    """Over TCP, with a password, as a user who only owns her databases."""

    port: int
    password: str
    as_administrator: str

    def execute(self, statement):
        with psycopg.connect(self.as_administrator, autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, name, encoding="UTF8"):
        self.execute(f"CREATE DATABASE {name} OWNER ann ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
        return f"postgresql://ann:{self.password}@127.0.0.1:{self.port}/{name}"


@contextlib.contextmanager
def start_postgres(folder):
    server, port = cluster.Cluster(folder), free_port()
    programs = server.prepare()
    (server.data / "pg_hba.conf").write_text("local all all trust\nhost all all 127.0.0.1/32 scram-sha-256\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cluster, "TUNING", {"listen_addresses": "127.0.0.1", "port": port, "fsync": "off"})
        process = server.start(programs)
    outside = OutsidePostgres(port, secrets.token_hex(), server.url().replace(":5432/", f":{port}/"))
    try:
        wait_for(lambda: psycopg.pq.PGconn.ping(outside.as_administrator.encode()) == psycopg.pq.Ping.OK)
        outside.execute(f"CREATE USER ann PASSWORD '{outside.password}'")
        yield outside
    finally:
        server.stop()
        process.wait()


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not found:
        pytest.skip(f"This test needs {name} on PATH.")
    return found


def start_redis(port, folder):
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", folder]
    redis = Background([program("redis-server"), *options])
    wait_for(lambda: "Ready to accept connections" in redis.output, "Redis")
    return redis


@contextlib.contextmanager
def start_pgbouncer(postgres, database, folder):
    """In transaction mode, at its harshest: nothing that a session has set or opened outlives its transaction."""
    port, settings = free_port(), folder / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\n{database} = host=127.0.0.1 port={postgres.port} user=ann password={postgres.password}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        "pool_mode = transaction\nserver_round_robin = 1\n"
        "server_reset_query = DISCARD ALL\nserver_reset_query_always = 1\n"
    )
    not_as_root = ["--user", "nobody"] if os.geteuid() == 0 else []
    with Background([program("pgbouncer"), *not_as_root, settings]) as pgbouncer:
        wait_for(lambda: "process up" in pgbouncer.output, "PgBouncer")
        yield f"postgresql://ann@127.0.0.1:{port}/{database}"
