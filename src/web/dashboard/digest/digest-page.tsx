import { type ReactNode, useState } from "react";
import type { Digest, DigestSection } from "../../../reports/digest/schema.js";
import { Select } from "../../shared/field.js";
import { useLanguage, useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { Loaded } from "../parts/loaded.js";
import { Card, Page } from "../parts/page.js";
import { PersonRow } from "../parts/person.js";
import { useGet } from "../parts/server.js";
import { PAGES } from "../parts/shop.words.js";
import { Table } from "../parts/table.js";
import { DIGEST } from "./digest.words.js";

const WEEKS_KEPT_AT_HAND = 26;

function Section({ title, lines, customers, table }: DigestSection): ReactNode {
  return (
    <Card title={title}>
      {customers && (
        <ol className="list">
          {customers.map(({ customerId, label, value, reason, action }) => (
            <PersonRow key={customerId} customerId={customerId} label={label} figure={value} advice={action}>
              <small>{reason}</small>
            </PersonRow>
          ))}
        </ol>
      )}
      {table && <Table label={title} {...table} />}
      <div className="stack tight">
        {lines.map((line) => (
          <p key={line}>{customers ? <small>{line}</small> : line}</p>
        ))}
      </div>
    </Card>
  );
}

/** The server words it, so that it reads the same here as in the email. */
function Issue({ view: { headline, sections }, mail }: Digest): ReactNode {
  const t = useWords(DIGEST);
  const split = sections.findIndex(({ customers }) => customers) + 1;
  const columns = [sections.slice(0, split), sections.slice(split)].filter((column) => column.length > 0);
  return (
    <>
      <p className="headline">{headline}</p>
      {mail && mail !== "none" && mail !== "sent" && <Notice tone="warn">{t(mail)}</Notice>}
      <div className="columns">
        {columns.map((column) => (
          <div key={column[0].title} className="stack">
            {column.map((section) => (
              <Section key={section.title} {...section} />
            ))}
          </div>
        ))}
      </div>
    </>
  );
}

export default function DigestPage(): ReactNode {
  const t = useWords(DIGEST);
  const pages = useWords(PAGES);
  const language = useLanguage();
  const current = useGet<Digest>(`/v1/digests/current?language=${language}`);
  const { data: issued = [] } = useGet<Digest[]>(`/v1/digests?language=${language}&limit=${WEEKS_KEPT_AT_HAND}`);
  const [week, setWeek] = useState("");
  const chosen = issued.find(({ to }) => to === week);
  const weeks = Object.fromEntries([["", t("lastSeven")], ...issued.map(({ to, view }) => [to, view.period])]);
  return (
    <Page title={pages("digest")} above={(chosen ?? current.data)?.view.period}>
      {issued.length > 0 && (
        <div className="pairs narrow">
          <Select label={t("week")} options={weeks} value={week} onChange={({ target }) => setWeek(target.value)} />
        </div>
      )}
      {chosen ? <Issue {...chosen} /> : <Loaded query={current}>{(digest) => <Issue {...digest} />}</Loaded>}
    </Page>
  );
}
