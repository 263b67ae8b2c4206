import type { ReactNode } from "react";

/** The first cell of a row names it. */
export function Table({ label, head, rows }: { label: string; head: string[]; rows: string[][] }): ReactNode {
  const numbered = <Item,>(items: Item[]): [number, Item][] => [...items.entries()];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls sideways must be reachable by keyboard
    <section className="table" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>{numbered(head).map(([key, text]) => (text ? <th key={key}>{text}</th> : <td key={key} />))}</tr>
        </thead>
        <tbody>
          {numbered(rows).map(([key, [name, ...cells]]) => (
            <tr key={key}>
              <th scope="row">{name}</th>
              {numbered(cells).map(([column, text]) => (
                <td key={column}>{text}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
