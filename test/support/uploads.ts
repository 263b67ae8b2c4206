import { expect } from "vitest";

export function formOf(file, customers?) {
  const form = new FormData();
  form.set("file", new Blob([file]), "sales.csv");
  if (customers) form.set("customers", new Blob([customers]), "customers.csv");
  return form;
}

/** A shop's imports and exports, over HTTP. */
function filesOf(world, shop) {
  const post = (route, file, { customers, ...query } = {}, init = {}) =>
    fetch(`${world.url}${route}?${new URLSearchParams(query)}`, {
      method: "POST",
      body: formOf(file, customers),
      ...init,
      headers: { authorization: `Bearer ${shop.ownerToken}`, ...init.headers },
    });
  const answerOf = (route) => async (file, options?) => {
    const response = await post(route, file, options);
    const body = await response.json();
    expect(response.status, body.detail).toBe(200);
    return body;
  };
  const exported = (kind) => shop.owner.ok("GET", `/v1/exports/${kind}?format=json`);
  return {
    post,
    exported,
    import: answerOf("/v1/imports"),
    preview: answerOf("/v1/imports/preview"),
    undo: (id) => shop.owner.ok("POST", `/v1/imports/${id}/undo`),
    /** Each customer's visit days, one for each visit. */
    async days() {
      const days = {};
      for (const { phone, memberCode, visitDay } of await exported("visits")) {
        days[phone ?? memberCode] = [...(days[phone ?? memberCode] ?? []), visitDay];
      }
      return days;
    },
  };
}

export async function openShopWithFiles(world, details?) {
  const shop = await world.openShop(details);
  return { ...shop, ...filesOf(world, shop) };
}

export const csv = (header, ...rows) => [header, ...rows.flat()].join("\n");
