// A till vendor's own server with Regulars mounted in it: /till/ is theirs, and every other path is Regulars'.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { openRegulars } from "regulars";

const { PORT = "8080", DATA = "loyalty-data", ADMIN_TOKEN } = process.env;

const regulars = await openRegulars({ data: DATA, env: { REGULARS_ADMIN_TOKEN: ADMIN_TOKEN } });

function route(request: IncomingMessage, response: ServerResponse): void {
  if (request.url?.startsWith("/till/")) response.end("The till's own page\n");
  else regulars.handle(request, response);
}

const server = createServer(route).listen(Number(PORT), "127.0.0.1");
await once(server, "listening");
console.log(`The till is running at http://127.0.0.1:${(server.address() as AddressInfo).port}`);

await Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
server.close();
await regulars.close();
server.closeAllConnections();
