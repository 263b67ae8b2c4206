import { type ReactNode, useState } from "react";
import type { Pairing } from "../../../http/routes/tablets.js";
import { Field } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import type { Entries } from "../parts/entries.js";
import { Form } from "../parts/form.js";
import { useFormat } from "../parts/format.js";
import { call, useGet } from "../parts/server.js";
import { TABLETS } from "./tablets.words.js";

interface Named {
  id: string;
  name: string;
}

export interface Branch extends Named {
  tablets: Named[];
}

const WHILE_WAITING_MS = 2000;
const THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"];

function Code({
  pairing: { code, qr, address, url, expiresAt },
  branch,
}: {
  pairing: Pairing;
  branch: Branch;
}): ReactNode {
  const t = useWords(TABLETS);
  const format = useFormat();
  const [before] = useState(() => new Set(branch.tablets.map(({ id }) => id)));
  const arrived = branch.tablets.find(({ id }) => !before.has(id));
  useGet("/v1/branches", { pollMs: () => !arrived && WHILE_WAITING_MS });
  if (arrived) return <Notice tone="good">{t("paired", { name: arrived.name })}</Notice>;
  return (
    <div className="stack pairing">
      {THIS_COMPUTER.includes(new URL(address).hostname) && <Notice tone="warn">{t("onlyHere")}</Notice>}
      <img src={qr} alt={t("qr")} width={208} height={208} />
      <p>{t("scan", { address })}</p>
      <strong>{code}</strong>
      <small>{t("until", { time: format.dateTime(expiresAt) })}</small>
      <a href={url} target="_blank" rel="noreferrer">
        {t("useThis")}
      </a>
    </div>
  );
}

export function Pair({ branch }: { branch: Branch }): ReactNode {
  const t = useWords(TABLETS);
  const [pairing, setPairing] = useState<Pairing>();

  async function start(entries: Entries): Promise<void> {
    setPairing(await call<Pairing>("POST", "/v1/pairings", { name: entries.text("name"), branchId: branch.id }));
  }

  if (pairing) return <Code pairing={pairing} branch={branch} />;
  return (
    <Form onSubmit={start} submit={t("showCode")}>
      <Field
        label={t("tabletName")}
        name="name"
        defaultValue={t("numbered", { n: branch.tablets.length + 1 })}
        maxLength={60}
        required
      />
    </Form>
  );
}
