import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useRoute } from "wouter";
import { browserLanguage } from "../shared/language.js";
import { Doorway } from "./entry/doorway.js";
import { LinkPage } from "./entry/link-page.js";
import { SignInPage } from "./entry/sign-in-page.js";
import { DeviceLanguage } from "./parts/device-language.js";
import { Loaded, Loading } from "./parts/loaded.js";
import { SESSION_KEY } from "./parts/server.js";
import { readSession, SessionContext } from "./parts/session.js";
import { Routes } from "./shell/routes.js";
import { Shell } from "./shell/shell.js";

export function App(): ReactNode {
  const session = useQuery({ queryKey: SESSION_KEY, queryFn: readSession });
  const [isLink] = useRoute("/setup");
  const inside = isLink ? null : session.data;
  return (
    <DeviceLanguage fallback={inside?.store.language ?? browserLanguage()}>
      {inside ? (
        <SessionContext value={inside}>
          <Shell>
            <Routes />
          </Shell>
        </SessionContext>
      ) : session.isPending ? (
        <Loading />
      ) : (
        <Doorway>{isLink ? <LinkPage /> : <Loaded query={session}>{() => <SignInPage />}</Loaded>}</Doorway>
      )}
    </DeviceLanguage>
  );
}
