import { type ReactNode, useState } from "react";
import { Field } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { CUSTOMERS } from "../customers/customers.words.js";
import { useCustomers } from "../customers/use-customers.js";
import { Choices } from "../parts/fields.js";
import { Loaded } from "../parts/loaded.js";
import { AMOUNTS } from "../parts/shop.words.js";
import { useSettled } from "../parts/use-settled.js";
import { MANAGE } from "./manage.words.js";

const MOST_OFFERED = 6;

/** Puts the chosen customer's id in its form as `other`. Nobody is chosen until the owner chooses. */
export function OtherCustomer({ besides }: { besides: number }): ReactNode {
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
