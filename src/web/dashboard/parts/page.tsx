import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Link } from "wouter";

interface Destination {
  href: string;
  label: string;
}

interface PageProps {
  title: string;
  /** A line above the title, or a link back in its place. */
  above?: string | Destination;
  lead?: ReactNode;
  children?: ReactNode;
}

export function Page({ title, above, lead, children }: PageProps): ReactNode {
  useEffect(() => {
    document.title = `${title} · Regulars`;
  }, [title]);
  return (
    <>
      <header className="page-head">
        {typeof above === "string" && <p className="eyebrow">{above}</p>}
        {typeof above === "object" && (
          <Link href={above.href} className="eyebrow">
            <ChevronLeft />
            {above.label}
          </Link>
        )}
        <h1>{title}</h1>
        {lead && <p className="muted">{lead}</p>}
      </header>
      {children}
    </>
  );
}

interface CardProps {
  title: string;
  badge?: ReactNode;
  note?: string;
  more?: Destination;
  children?: ReactNode;
}

export function Card({ title, badge, note, more, children }: CardProps): ReactNode {
  return (
    <section className="card stack">
      <header className="card-head">
        {badge}
        <h2>{title}</h2>
        {note && <p className="muted">{note}</p>}
      </header>
      {children}
      {more && (
        <Link href={more.href} className="more">
          {more.label}
          <ChevronRight />
        </Link>
      )}
    </section>
  );
}

export type Figure = [label: string, value: string, note?: string];

export function Figures({ figures }: { figures: Figure[] }): ReactNode {
  return (
    <dl className="figures">
      {figures.map(([label, value, note]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            {value}
            {note && <small>{note}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export type Tone = "good" | "warn" | "bad" | "info" | "neutral";

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}
