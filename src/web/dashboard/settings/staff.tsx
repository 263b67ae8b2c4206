import type { ReactNode } from "react";
import type { AccountChange, AccountView } from "../../../stores/staff/accounts.js";
import { COMMON } from "../../shared/common.words.js";
import { Field } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { ACCOUNT } from "../entry/account.words.js";
import { NewPasswordField, PinField } from "../entry/account-fields.js";
import { FormButton } from "../parts/dialog-button.js";
import type { Entries } from "../parts/entries.js";
import { Choices } from "../parts/fields.js";
import { Loaded } from "../parts/loaded.js";
import { call, useGet } from "../parts/server.js";
import { STAFF } from "./staff.words.js";

/** A secret left empty stays as it is. */
function changeOf(entries: Entries): AccountChange {
  return {
    name: entries.text("name"),
    role: entries.text<AccountView["role"]>("role"),
    login: entries.optional("login"),
    pin: entries.optional("pin") ?? undefined,
    password: entries.secret("password") || undefined,
  };
}

function AccountFields({ account }: { account?: AccountView }): ReactNode {
  const t = useWords(STAFF);
  const login = useWords(ACCOUNT)("login");
  const kept = { placeholder: t("unchanged") };
  const roles = { staff: t("staff"), owner: t("owner") };
  return (
    <>
      <Field label={t("name")} name="name" defaultValue={account?.name} maxLength={60} autoComplete="off" required />
      <Choices
        label={t("role")}
        hint={t("roleHint")}
        name="role"
        type="radio"
        options={roles}
        initial={[account?.role ?? "staff"]}
      />
      <PinField required={false} {...(account?.hasPin && kept)} />
      <Field
        label={login}
        hint={t("loginHint")}
        name="login"
        defaultValue={account?.login ?? ""}
        autoCapitalize="none"
        autoComplete="off"
      />
      <NewPasswordField required={false} {...(account?.login && kept)} />
    </>
  );
}

function AccountRow({ account }: { account: AccountView }): ReactNode {
  const t = useWords(STAFF);
  const remove = useWords(COMMON)("remove");
  const { id, name, role, login, hasPin } = account;
  const path = `/v1/accounts/${id}`;
  return (
    <li className="list-row">
      <span className="list-main">
        <strong>{name}</strong>
        <small>{[t(role), hasPin && "PIN", login].filter(Boolean).join(" · ")}</small>
      </span>
      <FormButton
        label={t("edit")}
        title={name}
        tone="quiet"
        onSubmit={(entries) => call("PATCH", path, changeOf(entries))}
      >
        <AccountFields account={account} />
      </FormButton>
      <FormButton
        label={remove}
        title={t("removeWho", { name })}
        tone="quiet"
        submit={remove}
        onSubmit={() => call("DELETE", path)}
      >
        <p>{t("removeHint")}</p>
      </FormButton>
    </li>
  );
}

export function Staff(): ReactNode {
  const t = useWords(STAFF);
  const add = useWords(COMMON)("add");
  return (
    <div className="card stack narrow">
      <p className="muted">{t("note")}</p>
      <Loaded query={useGet<AccountView[]>("/v1/accounts")}>
        {(accounts) => (
          <ul className="list">
            {accounts.map((account) => (
              <AccountRow key={account.id} account={account} />
            ))}
          </ul>
        )}
      </Loaded>
      <div className="row">
        <FormButton
          title={t("add")}
          tone="primary"
          submit={add}
          onSubmit={(entries) => call("POST", "/v1/accounts", changeOf(entries))}
        >
          <AccountFields />
        </FormButton>
      </div>
    </div>
  );
}
