export type Intent = "stop" | "start" | "help" | "other";

/** Twilio answers these itself when they stand alone. */
const TWILIO_KEYWORDS = /^(stop|stopall|unsubscribe|cancel|end|quit|revoke|optout|start|unstop|yes|help|info)$/i;

const COURTESIES = /\b(please|pls|plz|thanks|thank you|thx|now)\b|請|请|謝謝|谢谢|お願いします|おねがいします/g;

/** Everyday uses of "stop" that ask for nothing of the kind. */
const OTHER_STOPS =
  /\bstop (by|in|over|round|around|off at)\b|\b(bus|tram|pit|next|non|cant|cannot|dont|never) ?stop\b/g;

const TEXTS = "(text|txt|messag|msg|sms|contact|send|spam|bother|subscri|remind)";

const STOP = [
  /\b(sto+p+|stop ?all|unsub\w*|opt\w* ?out|opt me out|revoke|wrong (number|person)|leave me alone|not interested)\b/,
  /\b(remove|delete|take) (me|my (phone )?number|this number)( off| from|$)/,
  new RegExp(`\\b(dont|do not|never|no more|no further|no longer|quit|end|cancel)( \\w+){0,4} ${TEXTS}`),
  /^(cancel|end|quit|remove|no more|enough|arret|arrêt|baja|alto)( (all|it|this|these|me))?$/,
  /退訂|退订|取消訂閱|取消订阅|取消接收|停止|拒收|拒絕|退出|(不要|別|别|勿|不用|不想)再?(傳|传|發|发|寄|收|通知|打擾)/,
  /配信.{0,2}(解除|不要|止め|やめ|中止)|(送|おく)らないで|送信しないで|受信拒否|登録解除|退会|ストップ|^(解除|不要|取消|やめて|止めて)(です|ください)?$/,
];

// Only a plain request lifts an opt-out. "Yes" may be the answer to anything.
const START =
  /^(start|unstop|resume|resubscribe|subscribe|rejoin|opt ?in|opt me (back )?in|sign me (back )?up|start (again|texts|texting me again)|訂閱|重新訂閱|恢復訂閱|開始|配信再開|配信開始|再開)$/;
const HELP =
  /^(help|info|help me|more info|who is this|whos this|what is this|aide|說明|幫助|協助|ヘルプ|どなたですか)$/;

/** When in doubt whether a reply asks us to stop, it does. */
export function intentOf(reply: string): Intent {
  const words = reply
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

export function isAnsweredByTwilio(reply: string): boolean {
  return TWILIO_KEYWORDS.test(reply.trim());
}
