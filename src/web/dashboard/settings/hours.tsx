import { type ReactNode, useState } from "react";
import type { StoreView } from "../../../reports/store-overview.js";
import type { Settings } from "../../../stores/settings.js";
import { COMMON } from "../../shared/common.words.js";
import { Field, Select } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { ActionButton } from "../parts/action-button.js";
import { FormButton } from "../parts/dialog-button.js";
import type { Entries } from "../parts/entries.js";
import { Choices } from "../parts/fields.js";
import { Form } from "../parts/form.js";
import { useFormat } from "../parts/format.js";
import { Card } from "../parts/page.js";
import { saveSettings } from "../parts/server.js";
import { AMOUNTS } from "../parts/shop.words.js";
import { HOURS } from "./settings.words.js";
import { useWeekdayOptions, type Weekday } from "./weekdays.js";

function ClosureFields(): ReactNode {
  const t = useWords(HOURS);
  const [first, setFirst] = useState("");
  return (
    <div className="pairs">
      <Field label={t("firstDay")} name="from" type="date" onChange={({ target }) => setFirst(target.value)} required />
      <Field label={t("lastDay")} name="to" type="date" min={first} />
    </div>
  );
}

function Closures({ closures }: Pick<Settings, "closures">): ReactNode {
  const t = useWords(HOURS);
  const [common, amount] = [useWords(COMMON), useWords(AMOUNTS)];
  const format = useFormat();
  const without = (from: string, to: string): Settings["closures"] =>
    closures.filter((one) => one.from !== from || one.to !== to);

  function add(entries: Entries): Promise<unknown> {
    const from = entries.text("from");
    const to = entries.optional("to") ?? from;
    return saveSettings({
      closures: [...without(from, to), { from, to }].sort((a, b) => b.from.localeCompare(a.from)),
    });
  }

  return (
    <Card title={t("closures")} note={t("closuresNote")}>
      {closures.length > 0 && (
        <ul className="list">
          {closures.map(({ from, to }) => (
            <li key={from + to} className="list-row">
              <span className="list-main">
                {from === to
                  ? format.yearDate(from)
                  : amount("between", { low: format.yearDate(from), high: format.yearDate(to) })}
              </span>
              <ActionButton tone="quiet" act={() => saveSettings({ closures: without(from, to) })}>
                {common("remove")}
              </ActionButton>
            </li>
          ))}
        </ul>
      )}
      <div className="row">
        <FormButton title={t("addClosure")} submit={common("add")} onSubmit={add}>
          <ClosureFields />
        </FormButton>
      </div>
    </Card>
  );
}

function saveHours(entries: Entries): Promise<unknown> {
  return saveSettings({
    hours: { weekdays: entries.all<Weekday>("weekdays"), from: entries.text("from"), to: entries.text("to") },
    closedWeekdays: entries.all<Weekday>("closed"),
    region: entries.optional("region"),
  });
}

export function Hours({ store: { settings, zone, regions, lawfulHours } }: { store: StoreView }): ReactNode {
  const t = useWords(HOURS);
  const weekdays = { type: "checkbox", options: useWeekdayOptions("short") } as const;
  const time = { type: "time", min: lawfulHours.from, max: lawfulHours.to, required: true };
  const { hours, closedWeekdays, region } = settings;
  return (
    <div className="columns">
      <Card title={t("title")} note={t("note", { zone: zone.replaceAll("_", " "), ...lawfulHours })}>
        <Form onSubmit={saveHours}>
          <Choices label={t("days")} name="weekdays" initial={hours.weekdays} {...weekdays} />
          <div className="pairs">
            <Field label={t("from")} name="from" defaultValue={hours.from} {...time} />
            <Field label={t("to")} name="to" defaultValue={hours.to} {...time} />
          </div>
          <Choices label={t("closedWeekdays")} name="closed" initial={closedWeekdays} {...weekdays} />
          {Object.keys(regions).length > 0 && (
            <Select label={t("region")} name="region" options={{ "": "–", ...regions }} defaultValue={region ?? ""} />
          )}
        </Form>
      </Card>
      <Closures {...settings} />
    </div>
  );
}
