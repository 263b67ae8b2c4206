import type { DateOrder } from "../values/dates.js";
import type { Role } from "./options.js";

export type Exclusion = "refunds" | "voids" | "other";

/** Leaves out the rows whose cell in one of `columns` is one of some words, or is filled with any but some words. */
export type Rule = { columns: string; as: Exclusion } & ({ is: string } | { isNot: string });

/** Lists are separated by commas, best first. Case, spaces and punctuation do not count. */
export interface Layout {
  name: string;
  /** The columns by which the layout is recognised. */
  marks: string;
  /** A role that is not given here goes by the usual names. */
  columns: Partial<Record<Role, string>>;
  rules?: Rule[];
  /** Used only if the dates themselves leave the order open. */
  dateOrder?: DateOrder;
}

export const LAYOUTS: Layout[] = [
  {
    name: "Square",
    marks: "Transaction ID, Event Type, Customer ID",
    columns: { code: "Customer ID", amount: "Net Sales, Total Collected, Gross Sales", receipt: "Transaction ID" },
  },
  {
    name: "Square customer directory",
    marks: "Square Customer ID",
    columns: { code: "Square Customer ID" },
  },
  {
    name: "Shopify",
    marks: "Name, Financial Status, Created at",
    columns: {
      receipt: "Name",
      date: "Created at",
      phone: "Phone, Billing Phone",
      name: "Billing Name",
      amount: "Total",
    },
  },
  {
    name: "Toast",
    marks: "Check Id, Opened Date",
    columns: {
      receipt: "Check Id",
      date: "Opened Date",
      time: "Opened Time",
      phone: "Customer Phone",
      name: "Customer",
      amount: "Total",
    },
    dateOrder: "mdy",
  },
  {
    name: "Loyverse",
    marks: "Receipt number, Receipt type, Customer contacts",
    columns: { receipt: "Receipt number", date: "Date", phone: "Customer contacts", amount: "Net sales" },
  },
  {
    name: "Smaregi",
    marks: "取引ID, 取引区分, 取消区分",
    columns: { receipt: "取引ID", date: "端末取引日時, 取引日時", code: "会員コード, 会員ID", amount: "合計" },
    rules: [{ columns: "取引区分", isNot: "1, 通常, 1:通常", as: "other" }],
    dateOrder: "ymd",
  },
];

/** Amounts that a file of line items repeats on every line of a receipt. */
export const RECEIPT_TOTALS = `order total, receipt total, grand total, invoice total, total collected, total amount, total,
  訂單金額, 订单金额, 總金額, 总金额, 總計, 总计, 合計金額, 合計, 合计, 総額`;

/** Best first, in English, Chinese and Japanese. Consent is absent on purpose: only the owner can name that column. */
export const USUAL_NAMES: Record<Exclude<Role, "consent">, string> = {
  code: `member code, member id, member number, member no, membership number, membership id, customer id, customer code,
    customer number, customer no, customer key, cust id, client id, client code, client number, loyalty id,
    loyalty number, loyalty card, user id, guest id, patient id, account id,
    會員編號, 會員卡號, 會員代碼, 會員代號, 會員號碼, 會員ID, 客戶編號, 客戶代號, 客戶代碼, 客戶ID, 顧客編號,
    会员编号, 会员卡号, 会员号, 会员ID, 客户编号, 客户ID, 顾客编号,
    会員コード, 会員番号, 会員ID, 会員No, 顧客コード, 顧客番号, 顧客ID, 顧客No, お客様番号`,
  customer: `customer, client, member, cust, guest, user, patron, buyer,
    會員, 客戶, 顧客, 客人, 会员, 客户, 顾客, 会員, お客様`,
  phone: `mobile, mobile phone, mobile number, mobile no, cell, cell phone, customer phone, customer phone number,
    customer mobile, client phone, member phone, phone, phone number, phone no, telephone, telephone number, tel,
    contact number, 手機, 手機號碼, 行動電話, 會員手機, 會員電話, 顧客電話, 客戶電話, 電話, 電話號碼, 聯絡電話,
    手机, 手机号, 手机号码, 电话, 电话号码, 联系电话, 携帯, 携帯電話, 携帯番号, 携帯電話番号, 電話番号`,
  email: "customer email, email, email address, 電子郵件, 電子信箱, 信箱, 邮箱, 电子邮件, メールアドレス, メール",
  name: `customer name, client name, member name, guest name, full name, first name, given name, name,
    會員姓名, 會員名稱, 客戶姓名, 客戶名稱, 顧客姓名, 姓名, 会员姓名, 客户姓名, 客户名称,
    会員名, 顧客名, お客様名, 氏名, お名前, 名前`,
  surname: "last name, surname, family name",
  date: `datetime, date and time, timestamp, visited at, visit datetime, transaction datetime, visit date, date of visit,
    transaction date, purchase date, order date, sale date, sales date, invoice date, receipt date, appointment date,
    service date, payment date, date, purchased at, ordered at, paid at, created at, created, at, day,
    消費日期, 交易日期, 來店日期, 到店日期, 訂單日期, 銷售日期, 結帳日期, 發票日期, 日期時間, 消费日期, 订单日期,
    销售日期, 日期时间, 日期, 来店日時, 取引日時, 購入日時, 注文日時, 会計日時, 利用日時, 日時, 来店日, 取引日, 購入日,
    注文日, 会計日, 利用日, 売上日, 日付, 年月日`,
  time: `visit time, transaction time, order time, purchase time, sale time, time, time of day,
    消費時間, 交易時間, 來店時間, 結帳時間, 訂單時間, 消费时间, 交易时间, 下单时间, 时间,
    来店時刻, 来店時間, 取引時刻, 取引時間, 会計時間, 時刻, 時間`,
  amount: `${RECEIPT_TOTALS}, amount, amount paid, net sales, sales, sale amount, line total, total price, spend, spent,
    revenue, money, gross sales, subtotal, price, 消費金額, 交易金額, 實收金額, 銷售金額, 金額, 消费金额, 实收金额, 金额,
    購入金額, 売上金額, 会計金額, 利用金額, 税込金額, 売上, 小計`,
  receipt: `receipt, receipt id, receipt number, receipt no, order id, order number, order no, order, transaction id,
    transaction number, invoice, invoice id, invoice number, invoice no, check id, ticket id, sale id, visit id,
    訂單編號, 交易編號, 交易序號, 發票號碼, 單號, 订单编号, 订单号, 单号, 取引ID, 取引番号, 伝票番号, 注文番号, レシート番号`,
};

export const CARD_NAMES = "card, card id, card number, card no, 卡號, 卡号, カード番号";

export const TOTAL_ROW = "total, totals, grand total, subtotal, sum, 合計, 總計, 小計, 総計, 合计, 总计, 小计, 計";

const STATUS = `status, order status, payment status, financial status, transaction status, appointment status, type,
  event type, receipt type, transaction type, 狀態, 訂單狀態, 交易狀態, 類型, 交易類型, 状态, 订单状态, 类型,
  ステータス, 状態, 種別, 区分, 取引種別`;
const NO = "no, n, false, 0, none, null, nan, na, 否, 無, 无, いいえ, なし, 通常, 0:通常";

/** These hold in every layout. */
export const USUAL_RULES: Rule[] = [
  {
    columns: STATUS,
    is: `void, voided, cancel, cancelled, canceled, failed, declined, expired, deleted, no show,
      取消, 已取消, 作廢, 已作廢, 作废, 未到, キャンセル, 取消済, 取り消し, 無効`,
    as: "voids",
  },
  {
    columns: "void, voided, is void, cancelled, canceled, cancelled at, canceled at, 作廢, 取消, 取消区分",
    isNot: NO,
    as: "voids",
  },
  {
    columns: STATUS,
    is: "refund, refunded, return, returned, 退款, 已退款, 退貨, 已退貨, 退货, 返品, 返金",
    as: "refunds",
  },
  { columns: "is refund, refund, refunded, 退貨, 返品", is: "yes, y, true, 是, はい", as: "refunds" },
];
