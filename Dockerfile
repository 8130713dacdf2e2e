# `crawlbrake up` with its nginx and Redis. Untested: this file has not been run on a container engine.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends nginx libnginx-mod-http-lua lua-cjson redis-server librdkafka1 ca-certificates \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
RUN ln -s /app/dist/crawlbrake.js /usr/local/bin/crawlbrake && install -d -o node -m 700 /data
USER node
ENV CRAWLBRAKE_DIR=/data
VOLUME /data
EXPOSE 8080 9180
ENTRYPOINT ["crawlbrake"]
