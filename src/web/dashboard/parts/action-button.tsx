import type { ComponentProps, ReactNode } from "react";
import { Button } from "../../shared/button.js";
import { ErrorNotice } from "../../shared/notice.js";
import { useAction } from "./server.js";

/** Acts at once, for what is easily taken back. */
export function ActionButton({
  act,
  ...button
}: ComponentProps<typeof Button> & { act: () => Promise<unknown> }): ReactNode {
  const action = useAction(act);
  return (
    <>
      <Button {...button} busy={action.isPending} onClick={() => action.mutate()} />
      <ErrorNotice error={action.error} />
    </>
  );
}
