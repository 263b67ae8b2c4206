import { parseSync, Visitor } from "vite";

/** Stands at each end of a statement, for a template that must be the whole of one. */
const EDGE = "\0";
const WHOLE_STATEMENT = [EDGE, EDGE];
/** What `selectRows` puts around its SELECT. */
const WHOLE_SELECT = [" AS rows FROM (", `) selected${EDGE}`];

const nameOf = (node) => node.property?.name ?? node.name;

/** Each SQL template in a source file: where it is, and the text between its `${}`. */
export function templatesIn(path, source) {
  const { program, errors } = parseSync(path, source);
  if (errors.length > 0) throw new Error(`${path} cannot be parsed: ${errors[0].message}`);
  const surroundings = new Map();
  const templates = [];
  new Visitor({
    CallExpression({ callee, arguments: given }) {
      if (nameOf(callee) === "selectRows") surroundings.set(given[2]?.start, WHOLE_SELECT);
      if (nameOf(callee) === "$executeRaw") surroundings.set(given[0]?.start, WHOLE_STATEMENT);
    },
    TaggedTemplateExpression({ tag, quasi, start }) {
      if (!["sql", "$executeRaw", "$queryRaw"].includes(nameOf(tag))) return;
      const [before, after] = nameOf(tag) === "sql" ? (surroundings.get(start) ?? ["", ""]) : WHOLE_STATEMENT;
      const parts = quasi.quasis.map(({ value }) => value.cooked);
      parts[0] = before + parts[0];
      parts[parts.length - 1] += after;
      templates.push({ place: `${path}:${source.slice(0, start).split("\n").length}`, parts });
    },
  }).visit(program);
  return templates;
}

function holdsInOrder(text, parts) {
  let from = 0;
  return parts.every((part) => {
    const at = text.indexOf(part, from);
    from = at + part.length;
    return at >= 0;
  });
}

/** A line for each template that was in none of these statements, or only in reads that found nothing to check. */
export function unproven(templates, statements) {
  return templates.flatMap(({ place, parts }) => {
    const runs = statements.filter(({ text }) => holdsInOrder(EDGE + text + EDGE, parts));
    if (runs.length === 0) return `${place} never ran`;
    return runs.every(({ isEmpty }) => isEmpty) ? `${place} never returned a row` : [];
  });
}
