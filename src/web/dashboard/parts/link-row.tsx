import { ChevronRight, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";

interface LinkRowProps {
  href: string;
  icon: LucideIcon;
  title: string;
  note: string;
}

export function LinkRow({ href, icon: Icon, title, note }: LinkRowProps): ReactNode {
  return (
    <li>
      <Link href={href} className="list-row">
        <span className="avatar bad">
          <Icon />
        </span>
        <span className="list-main">
          <strong>{title}</strong>
          <small>{note}</small>
        </span>
        <ChevronRight className="muted" />
      </Link>
    </li>
  );
}
