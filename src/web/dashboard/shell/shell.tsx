import { type LucideIcon, MessageCircle, Newspaper, Settings, Shuffle, Sun, UsersRound } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Link, useLocation } from "wouter";
import { useWords } from "../../shared/language.js";
import logo from "../../shared/logo.svg";
import { useIsOwner, useSession } from "../parts/session.js";
import { PAGES } from "../parts/shop.words.js";
import { CrashGuard } from "./crash-guard.js";
import { DataThrough } from "./data-through.js";
import { DemoBanner, StatusPill } from "./status.js";

const TABS: { name: keyof typeof PAGES; icon: LucideIcon; ownerOnly?: boolean }[] = [
  { name: "today", icon: Sun },
  { name: "customers", icon: UsersRound },
  { name: "churn", icon: Shuffle, ownerOnly: true },
  { name: "campaigns", icon: MessageCircle, ownerOnly: true },
  { name: "digest", icon: Newspaper, ownerOnly: true },
  { name: "settings", icon: Settings },
];

/** A digest says for itself how far its data went. */
const SHOWS_VISITS = /^\/($|customers|churn|campaigns\/results)/;

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const t = useWords(PAGES);
  const { store } = useSession();
  const isOwner = useIsOwner();
  const [path] = useLocation();
  const section = path.split("/")[1] || "today";
  useEffect(() => {
    if (path) scrollTo(0, 0);
  }, [path]);
  return (
    <div className="shell">
      <header className="shop-front">
        <img src={logo} alt="" width={32} height={32} />
        <strong>{store.name}</strong>
        {isOwner && <StatusPill />}
      </header>
      <nav className="main-nav">
        {TABS.filter(({ ownerOnly }) => isOwner || !ownerOnly).map(({ name, icon: Icon }) => (
          <Link
            key={name}
            href={name === "today" ? "/" : `/${name}`}
            className={name}
            aria-current={name === section ? "page" : undefined}
          >
            <Icon />
            {t(name)}
          </Link>
        ))}
      </nav>
      <main className="stack">
        {store.demo && path === "/" && <DemoBanner />}
        {SHOWS_VISITS.test(path) && <DataThrough />}
        <CrashGuard key={section}>{children}</CrashGuard>
      </main>
    </div>
  );
}
