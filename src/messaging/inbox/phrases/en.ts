import { gap, type Phrases } from "./phrases.js";

const TEXTS =
  "(te?xt?s?|te?xt(ing|in|ed)|mess?a?ge?s?|mess?a?ging|messaged|msg\\w*|sms|spam\\w*|notif\\w*|alerts?|reminders?|promo\\w*|marketing|ads|advert\\w*|communications?)";
const REACH =
  "(te?xt\\w*|mess?ag(e|ing)|msg\\w*|sms|contact\\w*|send\\w*|spam\\w*|bother\\w*|bug(ging)?|pester\\w*|harr?ass\\w*|writ(e|ing))";
const LIST = "(lists?|database|system|records|subscription|distribution|contacts)";
const ME = "(me|us|(my|this|our)( \\w+)? (number|phone|cell|mobile|name|details|data|info|information|contact))";
const DONT = "(don?t|do not|do nt|don t|never|not to|no need to)";
const BOOKED =
  "(appointments?|appts?|apt|bookings?|reservations?|orders?|tables?|class(es)?|sessions?|lessons?|slot|haircut|cut|massage|delivery|pickup|cake|visit|today\\w*|tonight\\w*|tomorrow\\w*|tmrw?|(mon|tues|wednes|thurs|fri|satur|sun)days?|\\d{1,4}(am|pm)?)";

export const EN: Phrases = {
  hasSpaces: true,
  courtesies: ["please|pls|plz|kindly|thanks|thank (you|u)|thx|ty|now|just|hi|hello|hey|ok|okay|sorry|already"],
  everyday: [
    "stop(ping)? (by|in(?! (the )?future)|into|over|round|around|off|past|at(?! once)|there|for (a|an|some|my|one|coffee|lunch|breakfast|dinner)|on (my|the|our) way|(and|n|to) (get|grab|pick|buy|see|say|have|collect|try|use))",
    `(ill|we ?ll|i (will|might|may|can|could|should)|we (will|might|can)|(can|could|may) (i|we)|gonna|going to) stop(?!${gap(3)}(${TEXTS}|these|this|them|getting|receiving))`,
    "(bus|tram|train|metro|pit|truck|rest|next|first|last|quick|favou?rite|one|non) ?stop",
    `(cant|cannot|couldnt|didnt|dont|do not|never|wont)( ever)? stop(?!${gap(2)}(${TEXTS}|these|this|them|sending|getting))`,
    `^(please )?(dont|do not|never) (stop|cancel)( (sending|the|these|my|me|${TEXTS})){0,4}`,
    `stop (making|selling|serving|baking|doing|taking|carrying|offering)(?!${gap(1)}(${TEXTS}|this|that|me))`,
    `cancel\\w*(?!${gap(4)}(${TEXTS}|${LIST}))${gap(3)}${BOOKED}`,
    `${BOOKED}( \\w+| ,){0,7} cancel\\w*(?!${gap(3)}(${TEXTS}|${LIST}|these|this))`,
    "cancell?ation (fee|policy|list|charge)s?|(a|any) cancell?ations?",
    `(never|didnt|did not|havent|have not|hasnt|not) (got|get|gotten|received?|saw|see|seen) (the|a|an|my|your|any|that)( \\w+)? ${TEXTS}(?! any ?more| again)`,
    `(thanks|thank you|thx|ty) for (the|your)( \\w+)? ${TEXTS}`,
    `${DONT} (forget|worry|mind|know|think)|no (problem|worries|prob|rush|bother)|sorry to bother|cant wait|cant get enough|why not`,
    `${ME} (off|from) the wait(ing)? ?list`,
    "(i|ive|we|he|she) quit(?= [a-z]+ing)(?! (getting|receiving))|do not disturb",
    `(link|code|coupon) (in|from|on) (the|your|this|that) ${TEXTS}`,
    "^(shop|top|step|spot|stomp)$",
  ],
  stop: [
    "un ?sub\\w*|un ?enrol\\w*|de ?register|opt(ed|ing)? ?out|opt (me|us) out|stop ?(all|it|te?xt\\w*)|(stop){2,9}|s t o p",
    "(^|, |(please|pls|plz|just|said|to|it|now|fucking|you|u|guys|thanks) )stop(?=$| ,| (please|pls|plz|now|stop|already|thanks|thank|thx|at once|in (the )?future|i|im|this|these|that|them))",
    `(stop|quit|cease|discontinue|enough)${gap(3)}(${TEXTS}|${REACH}|these)`,
    `(cancel|end|turn off|switch off|disable|no more|no further)( (all|of|the|these|those|your|my|any|future|further)){0,3} (${TEXTS}|these|subscription|contact)`,
    `${DONT}( ever| you)? (te?xt|mess?age|msg|sms|contact|spam|bother|write( to)?)( me| us| this (number|phone))?(?=$| ,| again| any ?more| no more| ever| please| pls| thanks)`,
    `${DONT} send( me| us)?( any| anymore| more| these| those| your| this| further){0,3} (${TEXTS}|these|any ?more|anything|stuff|again)`,
    `(${DONT}|no longer) (want|wish|need|wanna)( (to|be|get|getting|receive|receiving|any|anymore|more|your|ur|the|these|those|further|of|you)){0,5} (${TEXTS}|contacted|hear from)`,
    `(${DONT}|no longer) (want|wish|need)( to (get|receive))? (any ?more|these( any ?more)?|this any ?more)(?=$| ,| of (these|this)| thanks| please)`,
    `(remove|delete|erase|drop|unlist|take|get|strike) ${ME} (off|of|from|out of)${gap(3)}(${LIST}|${TEXTS}|this|these|here)`,
    `(remove|delete|erase|lose|forget) ${ME}(?=$| ,| please| pls| now| thanks| and)|take ${ME} off(?=$| ,| please| pls| now)`,
    `(remove|removed|taken off|off)( from| of)?( your| the| this)?( mailing| text| texting| sms| contact) list|removed? from( your| the| this)? list`,
    `(be|get) (removed|taken off|deleted)${gap(3)}(${LIST}|${TEXTS})|(turn|switch|shut)${gap(2)}${TEXTS} off`,
    `(rather not|prefer not to) (get|receive)${gap(3)}(${TEXTS}|these)`,
    `(revoke|withdraw|${DONT})( my| give)? (consent|permission)`,
    `wrong (number|person)(?=$| ,| \\w+$)|leave (me|us)${gap(2)}alone|(fuck|fuk|f|piss|bugger|sod) off`,
  ],
  stopAlone: [
    "(stop|cancel|end|quit|remove|delete|revoke|withdraw|cease|discontinue|terminate|block)( (all|it|me|this|these|everything))?",
    `stopp|stop( au| to)? \\d{5,6}|no ${TEXTS}`,
    "no more|enough|not interested|go away|(stop ){1,9}stop",
  ],
  doubtful: [
    "stop\\w?|cancel|quit|revoke|cease|desist|discontinue|terminate|deactivate|halt|exclude me|opt|spam\\w*|scam\\w*|harr?ass\\w*|unsolicited|junk|tcpa|gdpr|dnc|fcc|lawyer|attorney",
    "(not|no longer) interested|uninterested|wrong (number|num|person|no)|go away|get lost|(fuck|screw) (you|u)|stfu|shut up|knock it off|cut it out|had enough|enough (already|is enough|of|with)|count me out|leave me (be|out)",
    `(remove|removed|delete|deleted|erase|take|taken|drop)${gap(2)}(${ME}|${LIST}|account)( off| out| from|$| ,)|(remove|delete|erase) ${ME}|be (removed|deleted|taken off)|(off|from|on|leave) (your|this|ur)( \\w+)? ${LIST}|off the list`,
    `${DONT}( ever)? ${REACH}|(${DONT}|no longer) (want|wish|need)( \\w+){0,5} (these|this|them|any ?more)|no more (of|from)|want (out|off)`,
    "(never|didnt|did not|dont remember|dont recall) (sign\\w*|subscrib\\w*|agree\\w*|consent\\w*|ask\\w* for (this|these))",
    "(how|where)( \\w+){1,3} (get|got) (my|this) (number|phone)|block(ing|ed)? (you|u|this)|report(ing)? (you|this)",
    `(remove|delete|erase|lose)( my| this)?(?=$| ,| please| pls| thanks)|(isnt|not|no longer|used to be)${gap(2)}(phone|number|cell)|(update|correct) your ${LIST}|nobody (here )?by that name`,
    "moved (away|out|to|abroad|house)|(ive|have|we|i) moved(?=$| ,)|(no longer|dont) live|passed away|deceased|has died|no longer (a customer|belongs|\\w+ number)|(never|not|wont) (be )?(coming|come) back(?=$| ,| again| ever)|(close|delete|end) my (account|membership)",
  ],
  doubtfulAlone: ["(no|nope|nah)( no)?|off|out|leave|exit|pause|mute|unfollow|never|never again|not me|done"],
  texts: `${TEXTS}|contact(ing|ed)?|sending|writ(e|ing) (to )?(me|us)|reach(ing)? out|receiv(e|ing)|hear(ing)? from|subscri\\w*|getting (these|this|them)|(get|send|send me) (these|them)|of these|number`,
  displeasure:
    "not|dont|never|no more|no longer|any ?more|no need|refrain|too (many|much|often)|so many|fewer|less|sick|tired|fed up|annoy\\w*|hate|unwanted|enough|why|keep (sending|texting|getting|messaging)|rid|off|end (the|these|this|all)|pause|suspend|silence|mute|block\\w*|remov\\w*|delet\\w*|stopp(ed|ing)|^no(?= \\w)|without",
  start: [
    "start|unstop|resume|resubscribe|subscribe|rejoin|opt ?in|opt me (back )?in|sign me (back )?up",
    "start (again|texts|texting me again)",
  ],
  help: ["help|info|help me|more info|who ?i?s (this|dis)|what is this|who are you"],
  keywords: ["stop", "cancel", "remove", "unsubscribe"],
};
