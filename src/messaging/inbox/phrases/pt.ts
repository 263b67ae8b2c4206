import { gap, type Phrases } from "./phrases.js";

const TEXTS =
  "(men[sg]a[gj]e\\w*|msgs?|sms|torpedos?|propagandas?|publicidade|promoc\\w*|notificac\\w*|avisos?|lembretes?|ofertas|envios?)";
const NOT = "(nao|n|naum)";
const SEND = "(me |nos )?(mand|envi|escrev|contat|contact|incomod|perturb|ench|chate)\\w*";
const DONT_SEND = "(me |nos )?((mand|envi|contat|contact|incomod|perturb)(e|em|a|ar)|escrev(a|am|er))";
const REMOVE = "(tir|esquec|retir|remov|exclu|apag|apagu|delet|elimin)(a|e|em|am|ar|er|ir|i)";
const LIST = "(listas?|cadastro|base de dados|sistema|conta[c]?tos|inscricao|assinatura|subscricao)";
const BOOKED =
  "(horario|agendamento|marcacao|reserva|pedido|encomenda|consulta|mesa|aula|sessao|bolo|corte|hoje|hj|amanha|segunda|terca|quarta|quinta|sexta|sabado|domingo)";

export const PT: Phrases = {
  hasSpaces: true,
  courtesies: ["por favor|pfv?r?|sff|obrigad[oa]|obg|ola|oi|bom dia|boa (tarde|noite)|agora|ja"],
  everyday: [
    `cancel\\w*(?!${gap(4)}(${TEXTS}|${LIST}))${gap(3)}${BOOKED}`,
    `${BOOKED}( \\w+| ,){0,7} cancel\\w*(?!${gap(3)}(${TEXTS}|${LIST}))`,
    `(vou|posso|sem|consigo) parar(?! (de receber|com|as|essas))|parar (ai|la|no|na|para|pra)`,
    `${NOT} (recebi|chegou|vi)${gap(2)}${TEXTS}`,
    `(link|codigo|cupom) d[ao] ${TEXTS}|${NOT} sabia`,
    `obrigad[oa] pel[oa] ${TEXTS}`,
  ],
  stop: [
    "descadastr\\w*|desinscrev\\w*|dessubscrev\\w*",
    `(par(e|em|ar)|(^|, |favor )para|deix(e|em|ar)) de (${SEND}|receber)`,
    `(${NOT}|nunca mais) ${DONT_SEND}( mais| isso| nada|(?=$| ,)|${gap(2)}${TEXTS})`,
    `${NOT} (quero|qro|desejo|pretendo|preciso)( mais)? (receber|ser conta\\w+|que ${SEND}|((de|as|suas|essas|estas|dessas|vossas) )?${TEXTS})`,
    `(chega de|chega dess[ae]s|basta de|par(e|em|ar|a) com|cancel\\w+|sem mais)( (as|os|essas|estas|esses|a|o|minha|meu)){0,2} (${TEXTS}|inscricao|subscricao|cadastro|isso)`,
    `(${REMOVE}|sair)( me| eu| meu numero| o meu numero)? d\\w{1,4}${gap(2)}${LIST}|${REMOVE} (o |os )?(meu|meus|este|esse) (numero|dados|conta[c]?to|telefone|cadastro)`,
    "numero errado|me deix(a|e|em) em paz|deix(a|e|em) me em paz",
  ],
  stopAlone: [
    `(quero )?(sair|parar|cancelar)|parem|chega|cancel(a|e|em)|${NOT} quero mais|${NOT} tenho interesse|(me )?${REMOVE}( me)?`,
  ],
  doubtful: [
    `parem|${NOT} (tenho( mais)? interesse|me interessa)|sem interesse|me ${REMOVE}|(sua|dessa|vossa|desta) lista|(ser|fosse) (removid|excluid|retirad)[oa]|procon|lgpd|quero sair`,
    `${NOT} ${DONT_SEND}|${NOT} (quero|qro|desejo) (mais|nada|isso)|${NOT} (moro|sou) mais|me mudei|mudei de (cidade|pais|estado)|faleceu|(e|foi) engano|pessoa errada|numero ${NOT} e( mais)? d[oae]|${NOT} e( mais)? o (numero|telefone|celular)|(nao|nunca) (me )?(autorizei|cadastrei|inscrevi)|(conseguiram|pegaram) (o )?meu numero`,
  ],
  doubtfulAlone: ["nao|nao quero|engano|nunca mais"],
  texts: `${TEXTS}|receber|recebendo|mandar|mandando|enviar|enviando|${DONT_SEND}|(entrar|entrem?) em contato`,
  displeasure:
    "nao|n|nunca|nenhuma?|dispenso|jamais|evit\\w+|paz|muitas|tantas?|cansad[oa]|cansei|fart[oa]|chat[oa]s?|saco|incomod\\w*|bloque\\w*|chega de|pare|suspend\\w*|desativ\\w+|remov\\w+",
  start: ["voltar|recomecar|reativar|quero voltar a receber"],
  help: ["ajuda|quem (e|fala)"],
  keywords: ["descadastrar"],
};
