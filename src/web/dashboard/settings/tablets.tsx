import { TabletSmartphone } from "lucide-react";
import type { ReactNode } from "react";
import type { ShopNetworkView } from "../../../http/shop-network.js";
import { COMMON } from "../../shared/common.words.js";
import { Checkbox, Field } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { ErrorNotice, Notice } from "../../shared/notice.js";
import { DialogButton, FormButton } from "../parts/dialog-button.js";
import { Loaded } from "../parts/loaded.js";
import { Card } from "../parts/page.js";
import { call, useAction, useGet } from "../parts/server.js";
import { type Branch, Pair } from "./pair.js";
import { TABLETS } from "./tablets.words.js";

function Network({ enabled, switchable, addresses }: ShopNetworkView): ReactNode {
  const t = useWords(TABLETS);
  const turn = useAction((on: boolean) => call("PUT", "/v1/shop-network", { enabled: on }));
  if (!switchable) return null;
  return (
    <Card title={t("network")}>
      <Checkbox
        label={t("letIn")}
        hint={t("letInHint")}
        role="switch"
        checked={turn.isPending ? turn.variables : enabled}
        onChange={({ target }) => turn.mutate(target.checked)}
      />
      <ErrorNotice error={turn.error} />
      {enabled && addresses.length === 0 && <Notice tone="warn">{t("noNetwork")}</Notice>}
      {enabled && addresses.map((address) => <code key={address}>{address}</code>)}
    </Card>
  );
}

function BranchCard({ branch }: { branch: Branch }): ReactNode {
  const t = useWords(TABLETS);
  const remove = useWords(COMMON)("remove");
  return (
    <Card title={branch.name}>
      {branch.tablets.length > 0 && (
        <ul className="list">
          {branch.tablets.map(({ id, name }) => (
            <li key={id} className="list-row">
              <TabletSmartphone className="muted" />
              <span className="list-main">{name}</span>
              <FormButton
                label={remove}
                title={t("removeWhich", { name })}
                tone="quiet"
                submit={remove}
                onSubmit={() => call("DELETE", `/v1/tablets/${id}`)}
              >
                <p>{t("removeHint")}</p>
              </FormButton>
            </li>
          ))}
        </ul>
      )}
      <div className="row">
        <DialogButton title={t("pair")} tone="primary">
          {() => <Pair branch={branch} />}
        </DialogButton>
      </div>
    </Card>
  );
}

export function Tablets(): ReactNode {
  const t = useWords(TABLETS);
  const add = useWords(COMMON)("add");
  return (
    <div className="stack narrow">
      <Loaded query={useGet<ShopNetworkView>("/v1/shop-network")}>{(network) => <Network {...network} />}</Loaded>
      <Loaded query={useGet<Branch[]>("/v1/branches")}>
        {(branches) => branches.map((branch) => <BranchCard key={branch.id} branch={branch} />)}
      </Loaded>
      <div className="row">
        <FormButton
          title={t("addBranch")}
          submit={add}
          onSubmit={(entries) => call("POST", "/v1/branches", { name: entries.text("name") })}
        >
          <Field label={t("branchName")} hint={t("branchHint")} name="name" maxLength={60} required />
        </FormButton>
      </div>
    </div>
  );
}
