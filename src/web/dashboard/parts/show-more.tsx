import type { ReactNode } from "react";
import { Button } from "../../shared/button.js";
import { useWords } from "../../shared/language.js";
import { PAGES } from "./shop.words.js";

export function ShowMore({ onClick, busy }: { onClick: () => unknown; busy?: boolean }): ReactNode {
  return (
    <Button className="show-more" onClick={() => onClick()} busy={busy}>
      {useWords(PAGES)("showMore")}
    </Button>
  );
}
