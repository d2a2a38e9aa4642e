# Debian for the build, whose tools come as glibc binaries. What it makes is plain JavaScript.
FROM node:24.20.0-bookworm-slim AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.npm npm ci --ignore-scripts --no-audit --no-fund
RUN npm run build

FROM node:24.20.0-alpine
WORKDIR /app
COPY --from=build /src/package.json /src/LICENSE ./
COPY --from=build /src/bin bin
COPY --from=build /src/dist dist
# A new volume takes its owner from the folder that it is first mounted on.
RUN ln -s /app/bin/shadowright.js /usr/local/bin/shadowright \
  && ln -s /app/bin/shadowright-agent.js /usr/local/bin/shadowright-agent \
  && install -d -o node -g node /data /sandbox /secrets /var/tmp \
  && cd /secrets \
  && install -d -o node -g node all nats streams observer predictor judge permits scout subscriber grafana prometheus
ENV NODE_ENV=production DATA_DIR=/data HOST=0.0.0.0 PORT=8787
USER node
EXPOSE 8787
ENTRYPOINT ["shadowright"]
CMD ["up"]
