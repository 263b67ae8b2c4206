import { dictionary } from "../../shared/words.js";

export const STAFF = dictionary({
  note: [
    "A name and a PIN are enough for the counter.",
    "只在櫃檯工作的話，有名字和 PIN 碼就夠了。",
    "レジだけなら、名前と PIN があれば十分です。",
  ],
  add: ["Add someone", "新增員工", "スタッフを追加"],
  edit: ["Edit", "編輯", "編集"],
  name: ["Name", "名字", "名前"],
  role: ["Role", "身分", "権限"],
  roleHint: [
    "Staff see Today and Customers. An owner sees and changes everything.",
    "員工只能看「今天」和「顧客」，店主可以查看和修改全部。",
    "スタッフは「今日」と「お客様」のみ、オーナーはすべてを操作できます。",
  ],
  staff: ["Staff", "員工", "スタッフ"],
  owner: ["Owner", "店主", "オーナー"],
  loginHint: ["Only for those who use this dashboard.", "需要使用後台的人才要填。", "この管理画面を使う方のみ。"],
  unchanged: ["Unchanged", "不變更", "変更しない"],
  removeWho: ["Remove {name}?", "要移除 {name} 嗎？", "{name} を削除しますか？"],
  removeHint: [
    "Their PIN and sign-in stop working.",
    "對方的 PIN 碼和帳號將失效。",
    "この方の PIN とログインは使えなくなります。",
  ],
});
