import { dictionary } from "../../shared/words.js";

export const ACCOUNT = dictionary({
  yourName: ["Your name", "您的名字", "お名前"],
  login: ["Email or user name", "電子郵件或帳號", "メールアドレスまたはユーザー名"],
  password: ["Password", "密碼", "パスワード"],
  newPassword: ["New password", "新密碼", "新しいパスワード"],
  passwordHint: ["At least 10 characters.", "至少 10 個字元。", "10文字以上。"],
  pin: ["Counter PIN", "櫃檯 PIN 碼", "レジ用 PIN"],
  pinHint: [
    "Four digits, to approve stamps and rewards.",
    "四位數字，用來核可集點和兌換。",
    "4桁の数字。スタンプや特典の承認に使います。",
  ],
});
