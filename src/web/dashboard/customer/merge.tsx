import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { MergePreview } from "../../../customers/merge.js";
import type { Profile } from "../../../customers/profile/profile.js";
import { Button } from "../../shared/button.js";
import { Field } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { CUSTOMERS } from "../customers/customers.words.js";
import { useCustomers } from "../customers/use-customers.js";
import { DialogButton } from "../parts/dialog-button.js";
import type { Entries } from "../parts/entries.js";
import { Choices } from "../parts/fields.js";
import { Form } from "../parts/form.js";
import { Loaded } from "../parts/loaded.js";
import { call } from "../parts/server.js";
import { AMOUNTS } from "../parts/shop.words.js";
import { useSettled } from "../parts/use-settled.js";
import { MANAGE } from "./manage.words.js";

const MOST_OFFERED = 6;

/** Puts the chosen customer's id in its form as `other`. Nobody is chosen until the owner chooses. */
function OtherCustomer({ besides }: { besides: number }): ReactNode {
  const t = useWords(CUSTOMERS);
  const amount = useWords(AMOUNTS);
  const label = useWords(MANAGE)("other");
  const [search, setSearch] = useState("");
  const query = useCustomers({ q: useSettled(search.trim()), limit: MOST_OFFERED });
  return (
    <>
      <Field
        label={t("search")}
        placeholder={t("searchHint")}
        type="search"
        maxLength={100}
        onChange={({ target }) => setSearch(target.value)}
      />
      <Loaded query={query}>
        {({ customers }) => {
          const options = customers
            .filter(({ customerId }) => customerId !== besides)
            .map((other) => {
              const parts = new Set([
                other.label,
                other.phoneEnd ?? other.label,
                amount("visits", { n: other.visitDays }),
              ]);
              return [other.customerId, [...parts].join(" · ")];
            });
          if (options.length === 0) return <Notice>{t("noMatch")}</Notice>;
          return <Choices label={label} name="other" type="radio" options={Object.fromEntries(options)} initial={[]} />;
        }}
      </Loaded>
    </>
  );
}

const DETAILS = ["name", "phone", "code"] as const;

/** Asks only where the two differ. */
function WhatToKeep({ customers, keep, optsOut }: MergePreview): ReactNode {
  const t = useWords(MANAGE);
  const [first, second] = customers;
  const describe = (detail: (typeof DETAILS)[number], customer: typeof first): string =>
    detail === "phone" && !optsOut
      ? t(customer.hasConsent ? "agreed" : "notAgreed", { phone: String(customer.phone) })
      : String(customer[detail]);
  return (
    <>
      <p>{t("addsUp", { first: first.card.stamps, second: second.card.stamps })}</p>
      {DETAILS.map((detail) => {
        const offered = customers.filter((customer) => customer[detail] !== null);
        const options = Object.fromEntries(offered.map((customer) => [customer.id, describe(detail, customer)]));
        const kept = offered.filter((customer) => customer[detail] === keep[detail]).map(({ id }) => String(id));
        if (offered.length === 0) return null;
        if (offered.length === 1 || first[detail] === second[detail])
          return (
            <p key={detail}>
              <strong>{t(`keep-${detail}`)}</strong> {options[kept[0]]}
            </p>
          );
        return (
          <Choices
            key={detail}
            label={t(`keep-${detail}`)}
            hint={detail === "name" ? undefined : t(`other-${detail}`)}
            name={detail}
            type="radio"
            options={options}
            initial={kept}
          />
        );
      })}
      {first.left !== second.left && (
        <Choices
          label={t("oneLeft")}
          name="left"
          type="radio"
          options={{ no: t("staysMember"), yes: t("end") }}
          initial={["no"]}
        />
      )}
      {optsOut && <Notice tone="warn">{t("optsOut")}</Notice>}
    </>
  );
}

function MergeSteps({ id, label, close }: Pick<Profile, "id" | "label"> & { close: () => void }): ReactNode {
  const t = useWords(MANAGE);
  const [, navigate] = useLocation();
  const [preview, setPreview] = useState<MergePreview | null>(null);
  const path = `/v1/customers/${id}/merge`;
  if (!preview) {
    const compare = async (form: Entries): Promise<void> =>
      setPreview(await call<MergePreview>("POST", `${path}/preview`, { otherId: form.number("other") }));
    return (
      <Form key="choose" onSubmit={compare} submit={t("compare")}>
        <p>{t("mergeHint", { name: label })}</p>
        <OtherCustomer besides={id} />
      </Form>
    );
  }

  const { customers, keep } = preview;
  async function merge(form: Entries): Promise<void> {
    const chosen = DETAILS.map((detail) => [
      detail,
      customers.find((one) => one.id === form.number(detail))?.[detail] ?? keep[detail],
    ]);
    const left = form.has("left") ? form.text("left") === "yes" : keep.left;
    const kept = await call<Profile>("POST", path, {
      otherId: customers[1].id,
      keep: { ...Object.fromEntries(chosen), left },
    });
    navigate(`/customers/${kept.id}`, { replace: true });
  }
  return (
    <>
      <Form key="keep" onSubmit={merge} onDone={close} submit={t("mergeForGood")}>
        <WhatToKeep {...preview} />
      </Form>
      <Button tone="quiet" onClick={() => setPreview(null)}>
        {t("chooseAgain")}
      </Button>
    </>
  );
}

export function MergeButton(customer: Pick<Profile, "id" | "label">): ReactNode {
  return (
    <DialogButton title={useWords(MANAGE)("merge")}>
      {(close) => <MergeSteps {...customer} close={close} />}
    </DialogButton>
  );
}
