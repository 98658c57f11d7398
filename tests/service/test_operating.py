"""Settings, logs and metrics."""

import os
import re

import pytest
from prometheus_client.parser import text_string_to_metric_families

from service.settings import Settings, SettingsError, read_settings
from tests.live import ROOT, eventually
from tests.service.rig import Trial


@pytest.fixture
def read(monkeypatch):
    """The settings that these variables, and no others, give."""

    def with_variables(variables, **options):
        for name in [name for name in os.environ if name.startswith("TEACHD_")]:
            monkeypatch.delenv(name)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return read_settings(**options)

    return with_variables


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("TEACHD_WORKERS", "two", "TEACHD_WORKERS should be a valid integer"),
        ("TEACHD_TIME_LIMIT", "0", "TEACHD_TIME_LIMIT should be greater than or equal to 1"),
        ("TEACHD_ALLOW_ANONYMOUS", "maybe", "valid boolean"),
        ("TEACHD_LOG_LEVEL", "loud", "'DEBUG', 'INFO'"),
        ("TEACHD_API_KEYS", "hunter2", "16 or more"),
        ("TEACHD_API_KEYS", ",", "16 or more"),
        ("TEACHD_API_KEY", "hunter2", "Did you mean TEACHD_API_KEYS"),
        ("TEACHD_REDIS_URL", "redis://:hunter2/x@localhost", "must look like redis://"),
        ("TEACHD_CORS_ORIGINS", "*", "origins such as"),
        ("TEACHD_CORS_ORIGINS", "https://example.org/study", "origins such as"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_quoted(read, name, value, message):
    with pytest.raises(SettingsError, match=message) as caught:
        read({name: value})
    assert "hunter2" not in str(caught.value)


def test_options_override_variables_which_override_defaults(read):
    environment = {
        "TEACHD_PORT": "1",
        "TEACHD_WORKERS": " 5 ",
        "TEACHD_HOST": "",
        "TEACHD_REFERENCE_DATA": "x",
    }
    settings = read(environment, port=2, workers=None)
    assert settings.model_dump(exclude_defaults=True) == {"port": 2, "workers": 5}


def test_variables_may_be_written_loosely(read):
    variables = {
        "TEACHD_API_KEYS": f" {'1' * 16},\n{'b' * 16} {'c' * 16}, ",
        "TEACHD_CORS_ORIGINS": "HTTPS://Study.example.org/",
        "TEACHD_ALLOW_ANONYMOUS": " TRUE ",
        "TEACHD_LOG_LEVEL": "Debug",
        "TEACHD_WORKERS": "  ",
    }
    assert read(variables).model_dump(exclude_defaults=True) == {
        "api_keys": ("1" * 16, "b" * 16, "c" * 16),
        "cors_origins": ("https://study.example.org",),
        "allow_anonymous": True,
        "log_level": "DEBUG",
    }


def test_listening_beyond_loopback_needs_keys_or_consent():
    with pytest.raises(SettingsError, match="TEACHD_ALLOW_ANONYMOUS"):
        Settings(host="0.0.0.0").check_exposure()
    Settings(host="0.0.0.0", api_keys=("k" * 16,)).check_exposure()
    Settings(host="0.0.0.0", allow_anonymous=True).check_exposure()
    Settings(host="::1").check_exposure()


def test_the_manual_gives_every_setting_and_its_default(read):
    manual = (ROOT / "docs/deployment.md").read_text()
    documented = dict(re.findall(r"^\| `(TEACHD_\w+)` +\|(?: `(.*?)`)? +\|", manual, re.MULTILINE))
    assert set(documented) == {f"TEACHD_{name.upper()}" for name in Settings.model_fields}
    assert read(documented).model_dump(exclude_defaults=True) == {}


def test_logs_tie_a_request_to_its_job(trials):
    reply = Trial(trials).post({"X-Request-Id": "from-the-proxy"})
    assert reply.headers["X-Request-Id"] == "from-the-proxy"
    for event in ("request", "job ended"):
        [line] = eventually(
            lambda e=event: [x for x in trials.logged(e) if x["request_id"] == "from-the-proxy"]
        )
        assert line["job_id"] == reply.json()["id"]


def test_an_odd_request_id_is_replaced(trials):
    reply = trials.http.get("/healthz", headers={"X-Request-Id": '"}, {"forged": 1'})
    assert re.fullmatch("[0-9a-f]{16}", reply.headers["X-Request-Id"])


def test_metrics_count_the_whole_service(start_redis, start):
    url = start_redis().url
    first, second = start("api", redis_url=url), start("api", redis_url=url)

    def metric(name, **labels):
        families = text_string_to_metric_families(second.http.get("/metrics").text)
        samples = [sample for family in families for sample in family.samples]
        return sum(s.value for s in samples if s.name == f"teachd_{name}" and s.labels == labels)

    trial = Trial(first, "share", value=[1]).send().send()
    assert (metric("queue_depth", queue="quick"), metric("workers", queue="quick")) == (1, 0)
    start("worker", redis_url=url)
    assert trial.finishes()
    trial.post()
    assert (metric("queue_depth", queue="quick"), metric("workers", queue="quick")) == (0, 2)
    assert [metric("submissions_total", outcome=kind) for kind in ("new", "joined", "cached")] == [1, 1, 1]
    assert metric("domain_cache_total", outcome="miss") == metric("jobs_total", status="succeeded") == 1
    eventually(lambda: metric("request_seconds_bucket", route="/v1/trial", le="+Inf") == 3)
    assert metric("requests_total", route="/v1/trial", status="202") == 2
