import { type ComponentProps, type ReactNode, useId } from "react";

interface Labelled {
  label: string;
  hint?: string;
}

interface FrameProps extends Labelled {
  children: (control: { id: string; "aria-describedby"?: string }) => ReactNode;
}

export function FieldFrame({ label, hint, children }: FrameProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Field({ label, hint, ...input }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <FieldFrame label={label} hint={hint}>
      {(control) => <input {...control} {...input} />}
    </FieldFrame>
  );
}

interface SelectProps extends Labelled, ComponentProps<"select"> {
  /** Each value with its label. */
  options: Record<string, string>;
}

export function Select({ label, hint, options, ...select }: SelectProps): ReactNode {
  return (
    <FieldFrame label={label} hint={hint}>
      {(control) => (
        <select {...control} {...select}>
          {Object.entries(options).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </FieldFrame>
  );
}

/** With `role="switch"` it is drawn as one. */
export function Checkbox({ label, hint, ...input }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" {...input} />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}
