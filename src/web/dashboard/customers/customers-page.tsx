import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { useSearchParams } from "wouter";
import type { CustomerPage } from "../../../customers/profile/list.js";
import { Field, Select } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { optionsOf } from "../../shared/words.js";
import { useFormat } from "../parts/format.js";
import { Empty, Loaded } from "../parts/loaded.js";
import { Page } from "../parts/page.js";
import { PersonRow, StateBadge } from "../parts/person.js";
import { AMOUNTS, PAGES, STATES } from "../parts/shop.words.js";
import { ShowMore } from "../parts/show-more.js";
import { STATE_ORDER } from "../parts/state-marks.js";
import { useSettled } from "../parts/use-settled.js";
import { useValue } from "../parts/use-value.js";
import { CUSTOMERS, SORTS } from "./customers.words.js";
import { useCustomers } from "./use-customers.js";

function CustomerList({ page: { customers, currency }, sort }: { page: CustomerPage; sort: string }): ReactNode {
  const t = useWords(CUSTOMERS);
  const amount = useWords(AMOUNTS);
  const format = useFormat();
  const value = useValue(currency);
  return (
    <ul className="list">
      {customers.map(({ customerId, label, state, lastVisit, visitDays, spend, valueAtStake }) => (
        <PersonRow
          key={customerId}
          customerId={customerId}
          label={label}
          figure={
            <>
              {sort === "value" ? value(valueAtStake) : spend > 0 && format.roughMoney(spend)}
              {state && <StateBadge state={state} />}
            </>
          }
        >
          <small>
            {lastVisit
              ? t("summary", { visits: amount("visits", { n: visitDays }), date: format.yearDate(lastVisit) })
              : t("noVisit")}
          </small>
        </PersonRow>
      ))}
    </ul>
  );
}

/** The search and the order live in the address, so that going back from a customer finds them again. */
export default function CustomersPage(): ReactNode {
  const t = useWords(CUSTOMERS);
  const states = useWords(STATES);
  const [params, setParams] = useSearchParams();
  const { q = "", state = "", sort = "recency" } = Object.fromEntries(params);
  const order = sort === "absence" ? { sort: "recency", order: "asc" } : { sort, order: "desc" };
  const list = useCustomers({ q: useSettled(q.trim()), state, ...order });
  const set = (change: Record<string, string>): void => setParams({ q, state, sort, ...change }, { replace: true });
  return (
    <Page title={useWords(PAGES)("customers")}>
      <div className="pairs">
        <Field
          label={t("search")}
          type="search"
          placeholder={t("searchHint")}
          maxLength={100}
          value={q}
          onChange={({ target }) => set({ q: target.value })}
        />
        <Select
          label={t("sort")}
          options={optionsOf(SORTS, useWords(SORTS))}
          value={sort}
          onChange={({ target }) => set({ sort: target.value })}
        />
      </div>
      <div className="row">
        {["" as const, ...STATE_ORDER].map((one) => (
          <button
            key={one}
            type="button"
            className="chip"
            aria-pressed={one === state}
            onClick={() => set({ state: one })}
          >
            {one ? states(one) : t("everyone")}
          </button>
        ))}
      </div>
      <Loaded query={list}>
        {(page) => (
          <div className="card stack">
            <small role="status">{t(page.isCutShort ? "cutShort" : "count", { n: page.total })}</small>
            {page.customers.length > 0 ? (
              <CustomerList page={page} sort={sort} />
            ) : (
              <Empty icon={Search}>{t(q || state ? "noMatch" : "nobodyYet")}</Empty>
            )}
            {list.hasNextPage && <ShowMore onClick={list.fetchNextPage} busy={list.isFetchingNextPage} />}
          </div>
        )}
      </Loaded>
    </Page>
  );
}
