import { encode } from "./files.js";

// Invented rows in the tills' layouts.

export const SQUARE_SALES = `Date,Time,Time Zone,Gross Sales,Tip,Net Sales,Transaction ID,Event Type,Location,Customer ID,Customer Name
2025-05-20,19:12:05,Eastern Time (US & Canada),"$2,310.25",$0.00,"$2,310.25",p9,Payment,Harbour,SQ-B,Second Tester
2025-05-15,10:00:41,Eastern Time (US & Canada),-$6.00,$0.00,-$6.00,p8,Refund,Harbour,SQ-A,First Tester
2025-05-14,07:45:00,Eastern Time (US & Canada),$2.00,$0.00,$2.00,p7,Payment,Harbour,,
2025-05-13,16:20:10,Eastern Time (US & Canada),$3.25,$1.00,$3.25,p6,Payment,Harbour,SQ-A,First Tester
2025-05-13,08:30:00,Eastern Time (US & Canada),$6.00,$0.00,$6.00,p5,Payment,Station,SQ-A,First Tester
2025-05-06,08:31:00,Eastern Time (US & Canada),$6.00,$0.00,$6.00,p4,Payment,Station,SQ-A,First Tester
`;

export const SQUARE_CUSTOMERS = `Reference ID,First Name,Last Name,Phone Number,Square Customer ID,Email Subscription Status
,First,Tester,'+14155550111,SQ-A,subscribed
,Second,Tester,(415) 555-0122,SQ-B,subscribed
,Never,Came,415-555-0133,SQ-C,unknown
`;

export const SHOPIFY = `Name,Email,Financial Status,Accepts Marketing,Total,Created at,Lineitem name,Lineitem price,Billing Phone,Cancelled at,Phone
#24,,paid,yes,9.00,2025-04-28 11:00:00 -0700,Mug,4.00,,2025-04-28 12:00:00 -0700,+14155550111
#24,,,,,2025-04-28 11:00:00 -0700,Lid,5.00,,,
#23,,paid,yes,41.50,2025-04-17 22:10:09 -0700,Tea,20.00,(415) 555-0111,,
#23,,,,,2025-04-17 22:10:09 -0700,Pot,21.50,,,
#22,,partially_refunded,yes,8.00,2025-02-03 09:00:00 -0800,Tea,8.00,,,+14155550111
`;

export const TOAST = `Customer,Customer Phone,Opened Date,Opened Time,Check Id,Total
First Tester,4155550111,04/05/25,12:30 AM,71,18.40
First Tester,4155550111,04/09/25,12:30 PM,72,7.00
`;

export const LOYVERSE = `Date,Receipt number,Receipt type,Net sales,Store,Customer name,Customer contacts,Status
21/04/2025 10:05,2-104,Sale,5.00,Main,First Tester,"first@example.com, +14155550111",Closed
22/04/2025 10:05,2-105,Refund,5.00,Main,First Tester,+14155550111,Closed
23/04/2025 10:05,2-106,Sale,5.00,Main,First Tester,+14155550111,Cancelled
24/04/2025 10:05,2-107,Sale,6.00,Main,First Tester,+14155550111,Closed
24/04/2025 11:05,2-108,Sale,7.00,Main,Second Tester,Second@Example.com,Closed
`;

export const SMAREGI = encode(
  `取引ID,端末取引日時,取引区分,取消区分,合計,会員ID,会員コード,会員名
51,2025/06/02 13:00:00,1,0,"2,400",9,0042,能登ソ表
52,2025/06/09 13:00:00,1,1,500,9,0042,能登ソ表
53,2025/06/21 02:15:00,1,0,780,9,0042,能登ソ表
54,2025/06/22 10:00:00,6,0,"5,000",9,0042,能登ソ表
`,
  "shift_jis",
);

export const TAIWAN_SHEET = encode(
  `四月來客,,,
,,,
日期,手機,姓名,金額
114/04/02,987654321,測試功蓋,85
114/04/09,0987-654-321,測試功蓋,"2,100"
114/04/16,０９８７６５４３２１,測試功蓋,70
114/04/17,8.86988E+11,測試,45
,,總計,"2,300"
`,
  "big5",
);
