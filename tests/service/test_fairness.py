"""One key cannot starve another."""

from tests.live import eventually
from tests.service.rig import FIRST, KEYS, SECOND, Trial


def begun(trials):
    return sum(bool(trial.runs()) for trial in trials)


def test_keys_take_turns_and_each_keeps_its_own_order(start_redis, start):
    url = start_redis().url
    api = start("api", redis_url=url, api_keys=",".join(KEYS))
    trials = {name: Trial(api, headers=FIRST if name in "abcd" else SECOND).send() for name in "abcdXYZ"}
    pool = start("worker", redis_url=url, workers=1)
    names = {trial.job(wait=30)["id"]: name for name, trial in trials.items()}
    eventually(lambda: len(pool.logged("job ended")) == len(trials))
    assert "".join(names[line["job_id"]] for line in pool.logged("job ended")) == "aXbYcZd"


def test_a_quick_call_does_not_wait_for_another_keys_heavy_ones(start):
    server = start(workers=1, api_keys=",".join(KEYS))
    heavy = [Trial(server, "wait", FIRST).send() for _ in range(12)]
    heavy[0].run(1)
    for _ in range(2):
        before = begun(heavy)
        assert Trial(server, headers=SECOND).post().json()["status"] == "succeeded"
        assert begun(heavy) <= before + 2
    assert all(trial.job()["status"] in ("queued", "running") for trial in heavy)
    for trial in heavy:
        trial.gate.touch()


def test_a_key_that_holds_every_long_worker_gives_one_up(start):
    server = start(api_keys=",".join(KEYS))
    heavy = [Trial(server, "wait_announced", FIRST).send() for _ in range(4)]
    eventually(lambda: sum(len(trial.runs()) for trial in heavy) == 6)
    other = Trial(server, "wait_announced", SECOND).send()
    assert other.run(2) in server.workers("long")
    assert other.finishes()
    for trial in heavy:
        trial.gate.touch()
    assert all(trial.finishes() for trial in heavy)
    assert sorted(len(trial.runs()) for trial in heavy) == [2, 2, 2, 3]
