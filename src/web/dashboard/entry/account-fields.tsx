import type { ComponentProps, ReactNode } from "react";
import { Field } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import type { Entries } from "../parts/entries.js";
import { ACCOUNT } from "./account.words.js";

type Overrides = Partial<ComponentProps<typeof Field>>;

export function NewPasswordField(overrides: Overrides): ReactNode {
  const t = useWords(ACCOUNT);
  return (
    <Field
      label={t("password")}
      hint={t("passwordHint")}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={10}
      maxLength={200}
      required
      {...overrides}
    />
  );
}

export function PinField(overrides: Overrides): ReactNode {
  const t = useWords(ACCOUNT);
  return (
    <Field
      label={t("pin")}
      hint={t("pinHint")}
      name="pin"
      inputMode="numeric"
      autoComplete="off"
      pattern="[0-9]{4}"
      maxLength={4}
      required
      {...overrides}
    />
  );
}

export function OwnerFields(): ReactNode {
  const t = useWords(ACCOUNT);
  return (
    <>
      <Field label={t("yourName")} name="ownerName" autoComplete="name" maxLength={60} required />
      <Field label={t("login")} name="login" autoComplete="username" autoCapitalize="none" maxLength={254} required />
      <NewPasswordField />
      <PinField />
    </>
  );
}

export function ownerOf(entries: Entries): Record<"name" | "login" | "password" | "pin", string> {
  return {
    name: entries.text("ownerName"),
    login: entries.text("login"),
    password: entries.secret("password"),
    pin: entries.text("pin"),
  };
}
