import { expect, test } from "vitest";
import { intentOf } from "../../src/messaging/inbox/reply-intent.js";

const REPLIES = {
  stop: [
    ...[
      "please stop in future",
      "Please remove me, I moved away",
      "remove from list",
      "take my number out of your list",
    ],
    ...["I do not want to receive these", "I withdraw my consent", "Stoptexting", "STOPSTOP", "S T O P", "Arrêtez"],
    ...["不要再給我傳簡訊", "請取消簡訊", "我不需要這些簡訊", "請勿再聯絡", "請刪除我的號碼"],
    ...[
      "解除してください",
      "解約",
      "SMSをやめてください",
      "メッセージ不要です",
      "連絡しないでください",
      "止めて下さい",
      "いりません",
    ],
    ...[
      "STOP",
      "stopall",
      "Unsubscribe",
      "CANCEL",
      "end",
      "Quit.",
      "REVOKE",
      "optout",
      "ＳＴＯＰ",
      "Stop please",
      "opt-out",
      "STOPPP!!",
    ],
    ...[
      "please stop texting me",
      "Don’t text me again",
      "do not send me any more messages",
      "No more texts thanks",
      "remove me",
    ],
    ...["Take me off your list", "wrong number", "cancel my subscription", "I'll stop by, but stop the texts", "ARRÊT"],
    ...[
      "退訂",
      "我要退訂",
      "請不要再傳了",
      "取消訂閱",
      "配信停止",
      "配信停止お願いします",
      "もう送らないでください",
      "解除",
    ],
  ],
  start: ["START", "unstop", "Start please", "opt in", "sign me back up", "重新訂閱", "配信再開"],
  help: ["HELP", "info", "Who is this?", "help please", "說明", "ヘルプ"],
  other: [
    ...[
      "Liked “Corner Cafe: Coming by soon? We look forward to seeing you. Reply STOP to opt out.”",
      "我要取消明天的預約",
    ],
    ...[
      "",
      "👍",
      "Yes",
      "Thanks!",
      "I'll stop by tomorrow",
      "Can I cancel my appointment?",
      "See you at the end of the week",
    ],
    ...["Is it by the bus stop?", "When do you start?", "Don't start", "謝謝，明天見", "明日伺います"],
  ],
};

test.each(Object.entries(REPLIES))("replies that mean %s", (intent, replies) => {
  expect(replies.filter((reply) => intentOf(reply) !== intent)).toEqual([]);
});
