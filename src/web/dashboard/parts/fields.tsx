import type { ComponentProps, ReactNode } from "react";
import { minorDigitsOf } from "../../../platform/money.js";
import { Field, FieldFrame } from "../../shared/field.js";

type FieldProps = Omit<ComponentProps<typeof Field>, "defaultValue">;

const MOST_MINOR_UNITS = 2_000_000_000;

interface NumberProps extends FieldProps {
  initial?: number | null;
}

export function NumberField({ initial, ...field }: NumberProps): ReactNode {
  return <Field type="number" inputMode={field.step ? "decimal" : "numeric"} defaultValue={initial ?? ""} {...field} />;
}

/** `initial` is in the minor unit. */
export function MoneyField({ label, initial, currency, ...field }: NumberProps & { currency: string }): ReactNode {
  const digits = minorDigitsOf(currency);
  return (
    <NumberField
      label={`${label} (${currency})`}
      initial={typeof initial === "number" ? Number((initial / 10 ** digits).toFixed(digits + 3)) : null}
      min={0}
      max={MOST_MINOR_UNITS / 10 ** digits}
      step={(10 ** -digits).toFixed(digits)}
      {...field}
    />
  );
}

interface TextAreaProps extends ComponentProps<"textarea"> {
  label: string;
  hint?: string;
}

export function TextArea({ label, hint, ...area }: TextAreaProps): ReactNode {
  return (
    <FieldFrame label={label} hint={hint}>
      {(control) => <textarea rows={4} {...control} {...area} />}
    </FieldFrame>
  );
}

interface ChoicesProps {
  label: string;
  hint?: string;
  name: string;
  type: "radio" | "checkbox";
  options: Record<string, string>;
  initial: readonly string[];
}

export function Choices({ label, hint, name, type, options, initial }: ChoicesProps): ReactNode {
  return (
    <fieldset className="choices">
      <legend>{label}</legend>
      <div className="row">
        {Object.entries(options).map(([value, text]) => (
          <label key={value} className="chip">
            <input
              type={type}
              name={name}
              value={value}
              defaultChecked={initial.includes(value)}
              required={type === "radio"}
            />
            {text}
          </label>
        ))}
      </div>
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}

interface SliderProps {
  label: string;
  /** The value in words. */
  reading: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

export function Slider({ label, reading, onChange, ...range }: SliderProps): ReactNode {
  return (
    <FieldFrame label={label}>
      {(control) => (
        <div className="slider">
          <input
            type="range"
            aria-valuetext={reading}
            onChange={({ target }) => onChange(target.valueAsNumber)}
            {...control}
            {...range}
          />
          <span aria-hidden>{reading}</span>
        </div>
      )}
    </FieldFrame>
  );
}
