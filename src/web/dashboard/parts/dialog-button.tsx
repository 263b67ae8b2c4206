import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "../../shared/button.js";
import { Dialog } from "../../shared/dialog.js";
import { Form } from "./form.js";

interface DialogButtonProps {
  /** The title, unless given. */
  label?: ReactNode;
  title: string;
  tone?: ComponentProps<typeof Button>["tone"];
  children: (close: () => void) => ReactNode;
}

export function DialogButton({ label, title, tone, children }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button tone={tone} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label ?? title}
      </Button>
      {isOpen && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

interface FormButtonProps extends Omit<DialogButtonProps, "children"> {
  onSubmit: ComponentProps<typeof Form>["onSubmit"];
  submit?: string;
  children: ReactNode;
}

/** A button that opens a short form, or a question that needs only a yes. */
export function FormButton({ onSubmit, submit, children, ...button }: FormButtonProps): ReactNode {
  return (
    <DialogButton {...button}>
      {(close) => (
        <Form onSubmit={onSubmit} onDone={close} submit={submit}>
          {children}
        </Form>
      )}
    </DialogButton>
  );
}
