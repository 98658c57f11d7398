"""The playground in Chromium, from a click to the finished view.

Cold is the first visit to a new server, with the views in the order of the rows. Warm is the median of
later visits by the same browser, whose requests the server has answered before.
"""

import json
from functools import partial
from statistics import median

from benchmarks.timing import main, ms, row, serving, table
from tests import shelf
from tests.calls import best_actions
from tests.playground.steps import tap
from tests.playground.visitor import SETTLED, Visitor, chromium

# The page keeps the time, so that the driver's round trips do not count. A frame is painted before it stops.
STOPWATCH = f"""
let began = 0;
addEventListener("click", (event) => (began = event.timeStamp), true);
new MutationObserver(() => {{
  window.taken = undefined;
  if (document.querySelector("{SETTLED}"))
    requestAnimationFrame(() => setTimeout(() => (window.taken = performance.now() - began)));
}}).observe(document, {{ subtree: true, childList: true, attributeFilter: ["aria-busy"] }});
"""


def stopwatch(visitor, act):
    visitor.page.evaluate("() => (window.taken = undefined)")
    act()
    finished = f"() => document.querySelector('{SETTLED}') && window.taken"
    taken = visitor.page.wait_for_function(finished, timeout=300_000).json_value()
    assert not visitor.page.locator(".fault:not(:empty)").count(), visitor.page.inner_text("main")
    return taken / 1e3


def visit(visitor, domain):
    """Seconds for each view."""
    page, timed = visitor.page, partial(stopwatch, visitor)

    def press(name):
        return timed(partial(visitor.click, name))

    page.goto("about:blank")
    taken = {"first load": timed(partial(page.goto, visitor.url))}
    press("Begin")
    press("Try the controls")
    page.locator(".arrows [aria-disabled=false]").first.click()
    taken["lesson"] = press("Start the lesson")
    taken["lesson step"] = press("Continue")
    taken["watch"] = press("Watch")
    taken["next demonstration"] = press("Next demonstration")
    taken["new test"] = press("Test")
    visitor.steer(best_actions(domain, visitor.sent("scenarios/transitions")[-1]["scenario"]))
    taken["grade"] = press("Submit")
    press("Edit")
    page.get_by_role("radio").nth(3).check()
    taken["edit and describe"] = timed(partial(tap, visitor, 1, 0))
    taken["showing"] = press("Showing")
    page.evaluate("() => localStorage.clear()")
    return taken


def measure(browser, domain):
    """For each view: cold and warm seconds."""
    with serving() as (server, _):
        visitor = Visitor(browser, server.url, refusals=[422])
        visitor.page.add_init_script(STOPWATCH)
        if "preset" not in domain:
            stored = {"teachd-own": json.dumps(domain)}
            visitor.page.add_init_script(f"if (origin !== 'null') Object.assign(sessionStorage, {stored});")
        cold, *later = (visit(visitor, domain) for _ in range(4))
        visitor.page.context.close()
    assert visitor.errors == []
    return {view: (cold[view], median(one[view] for one in later)) for view in cold}


def large_grid(seed):
    """Ten times the cells of colored_tiles, with hypotheses for the showing view."""
    domain = shelf.random_grid(seed, 16, agent=[15, 9])
    careless = {"name": "careless", "weights": [0, 0, -1]}
    return domain | {"hypotheses": [{"name": "true", "weights": domain["weights"]}, careless]}


def playground(rng):
    domains = {"delivery": {"preset": "delivery"}, "grid 16x16": large_grid(rng.integers(2**31))}
    with chromium() as launched:
        columns = [measure(launched, domain) for domain in domains.values()]
    table("The page, ms: cold / warm", "view", *domains)
    for view in columns[0]:
        row(view, *(" / ".join(map(ms, column[view])) for column in columns))


if __name__ == "__main__":
    main(playground)
