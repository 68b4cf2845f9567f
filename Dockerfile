FROM python:3.11-slim AS build
RUN python -m venv /opt/gamehouse
WORKDIR /source
COPY pyproject.toml README.md ./
COPY requirements requirements
COPY client client
COPY server server
# dev.txt pins the cluster extra as well. As a constraint it fixes versions, and installs none of its tools.
RUN /opt/gamehouse/bin/pip install --no-cache-dir --constraint requirements/dev.txt '.[cluster]'

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home gamehouse && install --directory --owner gamehouse --mode 700 /data
COPY --from=build /opt/gamehouse /opt/gamehouse
ENV PATH=/opt/gamehouse/bin:$PATH GAMEHOUSE_HOST=0.0.0.0 GAMEHOUSE_PORT=8000 GAMEHOUSE_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
CMD ["gamehouse-server", "serve"]
