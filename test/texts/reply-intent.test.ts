import { expect, test } from "vitest";
import { intentOf } from "../../src/consent/reply-intent.js";

const REPLIES = {
  stop: [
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
