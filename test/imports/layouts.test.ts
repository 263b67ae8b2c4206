import { expect, test } from "vitest";
import { read } from "./files.js";
import { LOYVERSE, SHOPIFY, SMAREGI, SQUARE_CUSTOMERS, SQUARE_SALES, TAIWAN_SHEET, TOAST } from "./tills.js";

test("Square: a refund is no visit, and two sales on a day are one visit day", async () => {
  const { visits, leftOut } = await read(SQUARE_SALES);
  expect(visits).toEqual({ "SQ-B": ["2025-05-20=231025"], "SQ-A": ["2025-05-06=600", "2025-05-13=925"] });
  expect(leftOut).toEqual({ anonymous: 1, refunds: 1, voids: 0, other: 0 });
  await expect(read(SQUARE_CUSTOMERS)).rejects.toThrow("--customers");
});

test("Shopify: line items are one order, and every line of a cancelled order goes", async () => {
  const { visits, leftOut } = await read(SHOPIFY);
  expect(visits).toEqual({ "(415) 555-0111": ["2025-02-03=800", "2025-04-17=4150"] });
  expect(leftOut).toEqual({ anonymous: 0, refunds: 0, voids: 1, other: 0 });
});

test("Toast: the month comes first, and half past midnight is the evening before", async () => {
  expect((await read(TOAST)).visits).toEqual({ 4155550111: ["2025-04-04=1840", "2025-04-09=700"] });
});

test("Loyverse: a contact is a phone, an email or both", async () => {
  const { visits, leftOut } = await read(LOYVERSE);
  expect(visits).toEqual({
    "first@example.com": ["2025-04-21=500", "2025-04-24=600"],
    "second@example.com": ["2025-04-24=700"],
  });
  expect(leftOut).toMatchObject({ refunds: 1, voids: 1 });
});

test("Smaregi: only uncancelled sales count, and the code keeps its zeros", async () => {
  const { visits, leftOut } = await read(SMAREGI, { encoding: "shift_jis", currency: "JPY" });
  expect(visits).toEqual({ "0042": ["2025-06-02=2400", "2025-06-20=780"] });
  expect(leftOut).toMatchObject({ voids: 1, other: 1 });
});

test("a Taiwanese sheet: years of the Republic, three spellings of a number, and one ruined by Excel", async () => {
  const { visits, rejected, leftOut } = await read(TAIWAN_SHEET, { encoding: "big5" });
  expect(visits).toEqual({ 987654321: ["2025-04-02=8500", "2025-04-09=210000", "2025-04-16=7000"] });
  expect(rejected).toEqual([{ line: 7, reason: expect.stringContaining("lost digits") }]);
  expect(leftOut.anonymous).toBe(0);
});

test("a vending machine: cards are customers, and cash is anonymous", async () => {
  const { visits, leftOut } = await read(
    "\ufeffdate,datetime,cash_type,card,money\n4/2/2025,4/2/2025 9:05,card,K-1,3.5\n4/2/2025,4/2/2025 9:06,cash,,4\n4/19/2025,4/19/2025 1:10,card,K-1,2",
  );
  expect(visits).toEqual({ "K-1": ["2025-04-02=350", "2025-04-18=200"] });
  expect(leftOut.anonymous).toBe(1);
});

test.each([
  ["Member_ID,Visit Date,Amount (USD)"],
  ["會員編號,消費日期,消費金額（元）"],
  ["会员卡号,交易时间,金额"],
  ["顧客番号,来店日,売上"],
  ["手機 Phone,日期 Date,金額 Amount"],
  ["Name,Timestamp,Total"],
])("finds the columns of %s", async (header) => {
  expect((await read(`${header}\nk,2025-01-31,2\n`)).visits).toEqual({ k: ["2025-01-31=200"] });
});

test("options name other columns and outrank the usual names", async () => {
  const file = "customer id,Kunde,date,Tag\nx,k,2020-01-01,2025-01-31\n";
  expect((await read(file, { customerColumn: "kunde", dateColumn: "Tag" })).visits).toEqual({ k: ["2025-01-31"] });
  await expect(read(file, { amountColumn: "Summe" })).rejects.toThrow('no column "Summe" (--amount-column)');
  await expect(read("Kunde,date\nk,2025-01-31")).rejects.toThrow(/--customer-column.*"Kunde", "date"/);
});

test("prices of line items add up, a repeated total does not, and a reused receipt number is a new sale", async () => {
  const lines = "1,k,2025-01-01,4\n1,k,2025-01-01,4\n1,k,2025-01-02,3\n1,k,2025-01-02,-1\n";
  expect((await read(`receipt,customer,date,price\n${lines}`)).visits.k).toEqual(["2025-01-01=800", "2025-01-02=200"]);
  expect((await read(`receipt,customer,date,order total\n${lines}`)).visits.k[0]).toBe("2025-01-01=400");
});

test("a voided item does not take the rest of its receipt with it", async () => {
  const file =
    "receipt,customer,date,price,voided\n1,k,2025-01-01,4,TRUE\n1,k,2025-01-01,3,FALSE\n1,k,2025-01-01,9,TRUE";
  expect((await read(file)).visits).toEqual({ k: ["2025-01-01=300"] });
});

test("members who share a phone stay apart, and so do numbers of different countries", async () => {
  const file =
    "member id,phone,date\nA,4155550111,2025-01-01\nB,4155550111,2025-01-01\n,+6591234567,2025-01-01\n,+85291234567,2025-01-01";
  expect(Object.keys((await read(file)).visits)).toEqual(["A", "B", "+6591234567", "+85291234567"]);
});

test("two people of one name are told apart by their numbers", async () => {
  const file = "customer,phone,date\nSam,4155550111,2025-01-01\nSam,4155550122,2025-01-01\nSam,415-555-0122,2025-01-02";
  expect((await read(file)).visits).toEqual({ Sam: ["2025-01-01"], "Sam 4155550122": ["2025-01-01", "2025-01-02"] });
});
