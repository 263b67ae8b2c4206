import type { Command } from "commander";
import type { ApiClient } from "./api-client.js";
import { addDataOptions, addStoreOptions, type StoreOptions } from "./options.js";
import { printJson } from "./output.js";

export interface ApiAction<Options, Result> {
  /** True for a command about the installation rather than one store. */
  admin?: boolean;
  call(api: ApiClient, options: Options, args: string[]): Promise<Result>;
  format(result: Result): string | Promise<string>;
}

/** Makes a command of one call to the API: it finds the server, and prints the answer as JSON or as text. */
export function setApiAction<Options, Result>(
  command: Command,
  { admin, call, format }: ApiAction<Options, Result>,
): void {
  (admin ? addDataOptions : addStoreOptions)(command).action(async (): Promise<void> => {
    const options = command.opts() as Options & StoreOptions;
    const { withApi, withStore } = await import("./api-client.js");
    await (admin ? withApi : withStore)(options, async (api) => {
      const result = await call(api, options, command.args);
      if (options.json) printJson(result);
      else console.log(await format(result));
    });
  });
}

/** Makes a command of a route that answers with a file, as CSV or with --json as JSON. */
export function setDownloadAction(command: Command, routeOf: (args: string[]) => string): void {
  addStoreOptions(command.option("--out <file>", "write to this file instead of standard output")).action(
    async (): Promise<void> => {
      const options = command.opts<StoreOptions & { out?: string }>();
      const { download, withStore } = await import("./api-client.js");
      const route = `${routeOf(command.args)}?format=${options.json ? "json" : "csv"}`;
      await withStore(options, (api) => download(api, route, options.out));
    },
  );
}
