import { WORDING } from "../wording.js";

type Intent = "stop" | "start" | "help" | "other";

const COURTESIES = /\b(please|pls|plz|thanks|thank you|thx|now)\b|請|请|謝謝|谢谢|お願いします|おねがいします/g;

/** Everyday uses of "stop" that ask for nothing of the kind. */
const OTHER_STOPS =
  /\bstop (by|in(?! (the )?future)|over|round|around|off at)\b|\b(bus|tram|pit|next|non|cant|cannot|dont|never) ?stop\b/g;

/** A phone's reaction, such as a thumbs-up, arrives with our whole text quoted in it. */
const OUR_OWN_WORDS = new RegExp(
  Object.values(WORDING)
    .map(({ replyToStop }) => replyToStop)
    .join("|"),
  "g",
);

const TEXTS = "(text|txt|messag|msg|sms|contact|send|spam|bother|subscri|remind|receiv|hear from|these)";

const STOP = [
  /\b(sto+p+|(stop)+(all|text\w*|it)?|s t o p|unsub\w*|opt\w* ?out|opt me out|revoke|withdraw|arr[eê]t\w*)\b/,
  /\b(wrong (number|person)|leave me alone|not interested)\b/,
  /\b(remove|delete|erase) (me|from|(my|this)( \w+)? (number|details|data))\b|\btake (me|(my|this)( \w+)? number) (off|out|from)\b/,
  new RegExp(`\\b(dont|do not|never|no more|no further|no longer|quit|end|cancel)( \\w+){0,4} ${TEXTS}`),
  /^(cancel|end|quit|remove|no more|enough|baja|alto)( (all|it|me))?$/,
  /退訂|退订|停止|拒收|拒絕|退出|[刪删]除|取消(?!.{0,4}(預約|预约|訂位|订位))/,
  /(不要|別|别|勿|不用|不想|不需要).{0,5}(傳|传|發|发|寄|收|通知|打擾|打扰|聯絡|联系|簡訊|短信|訊息)|^不需?要了?$/,
  /解除|解約|不要です|(配信|メッセージ|sms|案内).{0,2}(不要|中止)|やめて|止めて|(いり|要り)ません|(いら|要ら)ない|受信拒否|退会|ストップ/,
  /(送ら|おくら|送信し|連絡し)ないで/,
];

// Only a plain request lifts an opt-out. "Yes" may be the answer to anything.
const START =
  /^(start|unstop|resume|resubscribe|subscribe|rejoin|opt ?in|opt me (back )?in|sign me (back )?up|start (again|texts|texting me again)|訂閱|重新訂閱|恢復訂閱|開始|配信再開|配信開始|再開)$/;
const HELP =
  /^(help|info|help me|more info|who is this|whos this|what is this|aide|說明|幫助|協助|ヘルプ|どなたですか)$/;

/** When in doubt whether a reply asks us to stop, it does. */
export function intentOf(reply: string): Intent {
  const words = reply
    .replace(OUR_OWN_WORDS, "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(COURTESIES, " ")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
  const request = words.replace(OTHER_STOPS, "");
  if (STOP.some((pattern) => pattern.test(request))) return "stop";
  if (START.test(words)) return "start";
  return HELP.test(words) ? "help" : "other";
}
