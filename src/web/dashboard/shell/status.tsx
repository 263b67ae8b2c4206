import type { ReactNode } from "react";
import { Link } from "wouter";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { keptSetUpLink } from "../entry/kept-link.js";
import { useStore } from "../parts/server.js";
import { useSession } from "../parts/session.js";
import { SHELL } from "./shell.words.js";

const TONES = { paused: "bad", live: "good", previews: "info" };
/** A fault can pause the texts while a page stays open. */
const RECHECK_MS = 60_000;

/** On every page, since whether texts are really going is what an owner must never be wrong about. */
export function StatusPill(): ReactNode {
  const t = useWords(SHELL);
  const { data: store } = useStore({ pollMs: () => RECHECK_MS });
  const { demo } = useSession().store;
  if (demo)
    return (
      <Link href="/" className="badge status-pill warn">
        {t("demoShop")}
      </Link>
    );
  if (!store) return null;
  const status = store.pausedReason !== null ? "paused" : store.live ? "live" : "previews";
  return (
    <Link href="/settings/live" className={`badge status-pill ${TONES[status]}`}>
      {t(status)}
    </Link>
  );
}

export function DemoBanner(): ReactNode {
  const t = useWords(SHELL);
  const link = keptSetUpLink();
  return (
    <Notice tone="warn">
      {t("demo")} {link && <a href={link}>{t("ownShop")}</a>}
    </Notice>
  );
}
