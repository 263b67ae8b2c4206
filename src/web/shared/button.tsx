import type { ComponentProps, ReactNode } from "react";

interface ButtonProps extends ComponentProps<"button"> {
  tone?: "primary" | "plain" | "quiet" | "danger";
  /** Its work is under way, so a second tap does nothing. */
  busy?: boolean;
}

export function Button({ tone = "plain", busy, disabled, className = "", ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`button ${tone} ${className}`}
      aria-busy={busy}
      disabled={disabled || busy}
      {...rest}
    />
  );
}
