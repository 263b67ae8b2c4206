import type { ReactNode } from "react";
import type { StoreView } from "../../../reports/store-overview.js";
import { Form } from "../parts/form.js";
import { saveSettings } from "../parts/server.js";
import { CardFields, ShopFields, shopSettingsOf } from "../parts/shop-fields.js";

export function Shop({ store: { name, settings } }: { store: StoreView }): ReactNode {
  return (
    <div className="card narrow">
      <Form onSubmit={(entries) => saveSettings(shopSettingsOf(entries, settings.currency), entries.text("name"))}>
        <ShopFields name={name} {...settings} />
        <CardFields {...settings} />
      </Form>
    </div>
  );
}
