"""A client of `harbor serve`, on the standard library alone. Copy it into your trainer.

    export HARBOR_SERVE_TOKEN=$(openssl rand -hex 24)
    harbor serve -c examples/rollouts/trial.yaml &
    python3 examples/rollouts/client.py http://127.0.0.1:8642 tasks/build-order
"""

import json
import os
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit


class HarborError(Exception):
    def __init__(self, record):
        super().__init__(f"{record['message']} {record.get('hint') or ''}".strip())
        self.code = record["code"]


class Harbor:
    def __init__(self, url, token):
        self.address = urlsplit(url).netloc
        self.headers = {"Authorization": f"Bearer {token}"}

    def records(self, method, path, body=None):
        # Not urllib, which would send the token to any proxy that the environment names.
        with closing(HTTPConnection(self.address)) as connection:
            connection.request(method, path, body and json.dumps(body), self.headers)
            with connection.getresponse() as response:
                for line in response:
                    record = json.loads(line)
                    if record.get("type") == "error":
                        raise HarborError(record)
                    yield record

    def group(self, config, n=1):
        """`config` is a trial config, which is laid over the server's."""
        return Group(self, config, n)


class Group:
    """Iterate for each rollout as it finishes; `summary` is set at the end. Leaving the loop cancels the rest."""

    def __init__(self, harbor, config, n):
        self.harbor = harbor
        self.request = {"id": uuid.uuid4().hex, "n": n, "config": config}
        self.summary = None

    def __iter__(self):
        with closing(self.harbor.records("POST", "/v1/groups", self.request)) as records:
            for record in records:
                if record["type"] == "rollout":
                    yield record["rollout"]
                elif record["type"] == "end":
                    self.summary = record
        if self.summary is None:
            raise ConnectionError("The server went away before the group ended.")

    def cancel(self):
        """May be called from another thread. The loop then ends, with a short group."""
        list(self.harbor.records("DELETE", f"/v1/groups/{self.request['id']}"))


def main(url, *tasks):
    harbor = Harbor(url, os.environ["HARBOR_SERVE_TOKEN"])

    def sample(task):
        group = harbor.group({"task": {"path": os.path.abspath(task)}}, n=4)
        rollouts = list(group)
        turns = [turn for rollout in rollouts for each in rollout["conversations"] for turn in each["turns"]]
        return {
            "task": task,
            "rewards": [rollout["reward"] for rollout in rollouts],
            "tokens": sum(len(turn["completion_token_ids"] or []) for turn in turns),
            "missing": [each["exception_type"] for each in group.summary["missing"]],
        }

    with ThreadPoolExecutor(len(tasks)) as pool:
        for row in pool.map(sample, tasks):
            print(json.dumps(row))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (HarborError, ConnectionError) as error:
        sys.exit(str(error))
