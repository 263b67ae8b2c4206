# Debian rather than Alpine: the folder lock's prebuilt binary needs glibc.
FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
# While they are listed, npm keeps the Prisma CLI and TypeScript as optional peers, which doubles the image.
RUN npm run build && npm pkg delete devDependencies && npm prune --omit=dev --ignore-scripts

FROM node:24-slim
ENV NODE_ENV=production REGULARS_DATA=/data
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/prisma prisma
COPY --from=build /app/dist dist
RUN ln -s /app/dist/src/cli/main.js /usr/local/bin/regulars && install -d -o node -g node -m 700 /data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=10s --start-period=2m \
  CMD ["node", "-e", "fetch('http://127.0.0.1:3000/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["regulars"]
CMD ["serve", "--host", "0.0.0.0"]
