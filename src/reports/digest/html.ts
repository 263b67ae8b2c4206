import escapeHtml from "escape-html";
import type { DigestSection, DigestView } from "./schema.js";
import { DIGEST_WORDS } from "./words/index.js";

// Mail programs drop style sheets and know little but tables, so the layout is tables and the styles are inline.

const [PAPER, CARD, RULE, INK, MUTED, STAMP, LEAF] = "#f7f1e6 #fffdf8 #e4d9c6 #2b2119 #6b5c4d #b4391f #2f6a4c".split(
  " ",
);
const SANS = "font-family:system-ui,-apple-system,'Segoe UI',sans-serif";
const SERIF = "font-family:Georgia,serif";
const TABLE = `width="100%" cellpadding="0" cellspacing="0" border="0"`;
const RULED = `border-top:1px solid ${RULE}`;

type Customer = NonNullable<DigestSection["customers"]>[number];

function customerRows({ customerId, label, value, reason, action }: Customer, publicUrl: string | undefined): string {
  const link = publicUrl && escapeHtml(`${publicUrl}/customers/${customerId}`);
  const name = link ? `<a href="${link}" style="color:${INK}">${escapeHtml(label)}</a>` : escapeHtml(label);
  return `<tr>
<td style="${RULED};padding:10px 12px 0 0;font-weight:700;word-break:break-word">${name}</td>
<td align="right" valign="top" style="${RULED};padding-top:10px;font-weight:700;color:${STAMP};white-space:nowrap">${escapeHtml(value)}</td>
</tr>
<tr><td colspan="2" style="padding:2px 0 10px;font-size:14px">
<div style="color:${MUTED}">${escapeHtml(reason)}</div>
<div style="color:${LEAF}">→ ${escapeHtml(action)}</div>
</td></tr>`;
}

function tableHtml({ head, rows }: NonNullable<DigestSection["table"]>): string {
  const row = (cells: string[], tag: string, style: string): string => {
    const cell = (text: string, column: number): string =>
      `<${tag} align="${column === 0 ? "left" : "right"}" style="padding:6px 0;${style}">${escapeHtml(text)}</${tag}>`;
    return `<tr>${cells.map(cell).join("")}</tr>`;
  };
  const heading = row(head, "th", `font-size:13px;font-weight:400;color:${MUTED}`);
  return `<table ${TABLE}>${heading}${rows.map((cells) => row(cells, "td", RULED)).join("\n")}</table>`;
}

function sectionHtml({ title, lines, customers, table }: DigestSection, publicUrl: string | undefined): string {
  const listed = customers?.map((customer) => customerRows(customer, publicUrl)).join("\n");
  return [
    `<h2 style="${SERIF};font-size:19px;margin:28px 0 8px">${escapeHtml(title)}</h2>`,
    listed ? `<table role="presentation" ${TABLE}>${listed}</table>` : "",
    table ? tableHtml(table) : "",
    ...lines.map((line) => `<p style="margin:6px 0">${escapeHtml(line)}</p>`),
  ].join("\n");
}

/** The email. It loads nothing, and links to the dashboard only if that has a public address. */
export function digestHtml(view: DigestView, publicUrl: string | undefined): string {
  const { language, title, period, headline, sections } = view;
  const button = `display:inline-block;padding:10px 20px;border-radius:10px;background:${STAMP};color:#fff;font-weight:700;text-decoration:none`;
  const link = publicUrl
    ? `<p style="margin:28px 0 0"><a href="${escapeHtml(publicUrl)}/" style="${button}">${DIGEST_WORDS[language].openDashboard}</a></p>`
    : "";
  return `<!doctype html>
<html lang="${language}">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1"><title>${escapeHtml(title)}</title></head>
<body style="margin:0;background:${PAPER}">
<table role="presentation" ${TABLE} style="background:${PAPER}"><tr><td align="center" style="padding:16px 10px">
<table role="presentation" ${TABLE} style="max-width:600px;background:${CARD};border:1px solid ${RULE};border-top:5px solid ${STAMP};border-radius:14px">
<tr><td align="left" style="padding:22px 20px 26px;${SANS};font-size:15px;line-height:1.5;color:${INK}">
<p style="margin:0;font-size:14px;color:${MUTED}">${escapeHtml(title)}<br>${escapeHtml(period)}</p>
<h1 style="${SERIF};font-size:24px;line-height:1.3;margin:12px 0 0">${escapeHtml(headline)}</h1>
${sections.map((section) => sectionHtml(section, publicUrl)).join("\n")}
${link}
</td></tr></table>
</td></tr></table>
</body>
</html>
`;
}
