"""Many scripted participants at once, on a real server that is killed while they answer."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil

from service.study.dry_run.visit import visit
from service.study.store import Store
from tests.live import Teachd, eventually, is_running
from tests.study.taking import scripted_reply


class StudyServer:
    """`teachd serve` with a study, which can be killed and started again at the same address."""

    def __init__(self, folder, logs, **settings):
        self.folder, self.logs, self.settings, self.ready_at = folder, logs, settings, []
        self.start()
        self.url = self.running.url
        self.settings["port"] = self.url.rpartition(":")[2]

    def start(self):
        self.running = Teachd("serve", self.logs, study=self.folder, **self.settings)
        self.ready_at.append(time.monotonic())

    def kill(self):
        """Every process at once and with no warning, its Redis too."""
        processes = [psutil.Process(self.running.popen.pid), *self.running.descendants()]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.running.popen.wait()
        self.running.http.close()
        eventually(lambda: not any(is_running(process.pid) for process in processes))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.running.__exit__()


def crowd(server, people, kills, thinking, screens):
    """Each participant's exchanges. The kills are spread over about so many `screens` for each."""
    logs = [[] for _ in range(people)]

    def take_part(number):
        rng = random.Random(number)

        def reply_to(screen):
            time.sleep(rng.uniform(0, 2 * thinking))
            return scripted_reply(screen, rng)

        time.sleep(rng.uniform(0, 2 * thinking))
        for exchange in visit(server.url, {"PROLIFIC_PID": f"simulated-{number}"}, reply_to):
            logs[number].append(exchange)

    with ThreadPoolExecutor(people) as pool:
        visits = [pool.submit(take_part, number) for number in range(people)]
        for kill in range(kills):
            due = people * screens * (kill + 0.5) / kills
            eventually(lambda due=due: sum(map(len, logs)) >= due or any(one.done() for one in visits), 600)
            server.kill()
            server.start()
        for one in visits:
            one.result()
    return logs


def audit(folder, logs):
    """The replies that were acknowledged, those not stored exactly once as sent, and the arms' sizes."""
    store, acknowledged, wrong = Store(folder), 0, 0
    with closing(store.database):
        records = {record.participant: record for record in store.records()}
    for log in logs:
        sent, events = [one.sent for one in log[1:]], records[log[-1].screen["participant"]].events
        acknowledged += len(sent)
        wrong += abs(len(events) - len(sent))
        for number, (request, event) in enumerate(zip(sent, events, strict=False)):
            given = {name: value for name, value in request["reply"].items() if name != "agree"}
            wrong += request["number"] != number or event | given != event
    return acknowledged, wrong, Counter(record.arm for record in records.values())
