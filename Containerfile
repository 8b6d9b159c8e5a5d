# .ci/try-container follows these steps too, and knows only the instructions that are used here.
FROM docker.io/library/python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml hatch_build.py README.md requirements.lock ./
COPY palestra palestra
COPY combat combat
COPY warriors warriors
COPY campaigns campaigns
COPY templates templates
COPY static static
# The locked versions, without the hashes: those would make pip demand one for Palestra itself.
RUN sed -n 's/^\([a-z0-9].*\) \\$/\1/p' requirements.lock >versions.txt \
    && python3 -m venv /opt/palestra \
    && /opt/palestra/bin/pip install --constraint versions.txt '.[postgres,redis,s3]'

FROM docker.io/library/python:3.11-slim
COPY --from=build /opt/palestra /opt/palestra
RUN install -d -m 700 -o 10001 -g 10001 /data
ENV PATH=/opt/palestra/bin:$PATH PALESTRA_DATA=/data PALESTRA_HOST=0.0.0.0 PYTHONUNBUFFERED=1
USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=120s CMD ["python3", "-m", "palestra.hosting.ping"]
CMD ["palestra", "serve"]
