ARG BASE=python:3.13-slim

FROM ${BASE} AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY teachd teachd
COPY service service
COPY worker worker
RUN python3 -m venv /opt/teachd \
    && /opt/teachd/bin/pip install --no-cache-dir . \
    && /opt/teachd/bin/pip uninstall --yes pip

FROM ${BASE}
COPY --from=build /opt/teachd /opt/teachd
ENV PATH=/opt/teachd/bin:$PATH TEACHD_HOST=0.0.0.0 TEACHD_PORT=8000
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["python3", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['TEACHD_PORT'])); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["teachd"]
CMD ["api"]
