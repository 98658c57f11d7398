"""The columns of a study's tables, which the export writes and the analysis reads."""

# The paper's three ratings have their own names as columns. Any other has this before its name.
OWN_RATING = "rating_"
# One row for each test. A column for each rating follows these.
ANSWER_COLUMNS = [
    "version",
    "study",
    "simulated",
    "participant",
    "status",
    "arm",
    "teaching",
    "scenes",
    "counterfactual_scaffolding",
    "feature_scaffolding",
    "tests_planned",
    "scale_points",
    "domain",
    "domain_position",
    "test",
    "test_position",
    "tier",
    "p_correct",
    "overlap",
    "p_person",
    "actions",
    "states",
    "optimal",
    "regret",
    "test_seconds",
    "teaching_seconds",
    "teaching_steps",
    "lesson_end",
    "comment",
]
PARTICIPANT_COLUMNS = [
    "study",
    "simulated",
    "participant",
    "arm",
    "status",
    "began",
    "minutes",
    "tests_answered",
    "checks_failed",
    "comment",
]
EVENT_COLUMNS = ["study", "simulated", "participant", "number", "kind", "domain", "time", "seconds", "data"]
PLATFORM_COLUMNS = ["participant", "status", "PROLIFIC_PID", "STUDY_ID", "SESSION_ID"]
LINK_COLUMNS = ["participant", "arm", "link"]
