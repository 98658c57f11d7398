from tests import calls

CHOOSE, OBSERVE = "showing/choose", "showing/observe"


def choose(domain, **request):
    return calls.call(CHOOSE, domain, **request)


def observe(domain, **request):
    return calls.call(OBSERVE, domain, **request)
