import { type ReactNode, useState } from "react";
import type { LineView } from "../../../messaging/channels/line/routes.js";
import type { MessageView } from "../../../messaging/outbox.js";
import type { StoreView } from "../../../reports/store-overview.js";
import { RANGES } from "../../../stores/setting-limits.js";
import { Field } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { ActionButton } from "../parts/action-button.js";
import { FormButton } from "../parts/dialog-button.js";
import type { Entries } from "../parts/entries.js";
import { MoneyField, NumberField } from "../parts/fields.js";
import { Form } from "../parts/form.js";
import { Loaded } from "../parts/loaded.js";
import { Card } from "../parts/page.js";
import { call, useGet } from "../parts/server.js";
import { TextMessage } from "../parts/text-message.js";
import { FINDINGS } from "./findings.words.js";
import { LINE } from "./line-account.words.js";

const PATH = "/v1/store/line";

type Account = NonNullable<LineView["account"]>;

function Credentials({ isConnected }: { isConnected: boolean }): ReactNode {
  const t = useWords(LINE);
  const save = (entries: Entries): Promise<unknown> =>
    call("PUT", PATH, { channelAccessToken: entries.text("token"), channelSecret: entries.text("secret") });
  const secret = { type: "password", autoComplete: "new-password", required: true };
  return (
    <FormButton title={t(isConnected ? "change" : "connect")} onSubmit={save}>
      <Field label="Channel access token" hint={t("tokenHint")} name="token" maxLength={1000} {...secret} />
      <Field label="Channel secret" hint={t("secretHint")} name="secret" maxLength={128} {...secret} />
    </FormButton>
  );
}

function Spending({ account, currency }: { account: Account; currency: string }): ReactNode {
  const t = useWords(LINE);
  const { monthlyBudget, messageCost, messagesThisMonth, quota } = account;
  const save = (entries: Entries): Promise<unknown> =>
    call("PATCH", PATH, {
      monthlyBudget: entries.number("budget"),
      messageCost: entries.money("price", currency) ?? 0,
    });
  return (
    <>
      <div className="stack tight">
        <progress value={messagesThisMonth} max={Math.max(1, monthlyBudget)} aria-label={t("budget")} />
        <small>
          {t("used", { used: messagesThisMonth, budget: monthlyBudget })}{" "}
          {quota && t("quota", { used: quota.used, limit: quota.limit ?? "∞" })}
        </small>
      </div>
      <Form onSubmit={save}>
        <div className="pairs">
          <NumberField label={t("budget")} name="budget" initial={monthlyBudget} required {...RANGES.monthlyBudget} />
          <MoneyField label={t("price")} name="price" currency={currency} initial={messageCost} step="any" />
        </div>
      </Form>
    </>
  );
}

function Connected({ account, store }: { account: Account; store: StoreView }): ReactNode {
  const t = useWords(LINE);
  const finding = useWords(FINDINGS);
  const [test, setTest] = useState<MessageView>();
  const sendTest = (): Promise<void> => call<MessageView>("POST", "/v1/store/test-text?channel=line").then(setTest);
  return (
    <Card title="LINE" note={t("connected", { id: account.basicId })}>
      {store.lostSecrets.includes("chat") && <Notice tone="bad">{finding("line-lost")}</Notice>}
      <figure className="stack tight">
        <img src={account.qr} alt="" width={160} height={160} />
        <figcaption>
          <a href={account.addFriendUrl}>{t("addFriend")}</a>
        </figcaption>
      </figure>
      <small>{t("linkFirst", { code: account.ownerCode })}</small>
      <div className="row">
        <ActionButton act={sendTest}>{t("test")}</ActionButton>
        <Credentials isConnected />
        <FormButton title={t("disconnect")} submit={t("disconnect")} onSubmit={() => call("DELETE", PATH)}>
          <p>{t("disconnectHint")}</p>
        </FormButton>
      </div>
      {test && <TextMessage {...test} />}
      <Spending account={account} currency={store.settings.currency} />
    </Card>
  );
}

export function LineAccount(store: StoreView): ReactNode {
  const t = useWords(LINE);
  return (
    <Loaded query={useGet<LineView>(PATH)}>
      {({ account }) =>
        account ? (
          <Connected account={account} store={store} />
        ) : (
          <Card title="LINE" note={t("note")}>
            <div className="row">
              <Credentials isConnected={false} />
            </div>
          </Card>
        )
      }
    </Loaded>
  );
}
