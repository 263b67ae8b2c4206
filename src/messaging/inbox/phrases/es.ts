import { gap, type Phrases } from "./phrases.js";

const TEXTS =
  "(men[sz]a[jg]\\w*|msj\\w*|msgs?|sms|textos?|publicidad|propaganda|promo\\w*|notificacion\\w*|avisos?|recordatorios?|ofertas|comunicaciones)";
const SEND = "(mand|envi|embi|escrib|escriv|contact|molest|text[ei]|mensaje[ae]|lleg)\\w*";
const DONT_SEND = "(mand|envi|embi|contact|molest|texte)(e|en|es|eis)|escri[bv](a|an|as|ais)";
const REMOVE = "(quit|borr|elimin|saqu|sac|remuev|remov|retir)(a|e|en|ar|er|an|ad)";
const LIST = "(listas?|base de datos|sistema|contactos|registros?|su[bs]{1,2}cripcion)";
const BOOKED =
  "(citas?|reserva\\w*|pedidos?|orden|turno|mesa|clases?|hora|sesion|encargo|pastel|tarta|corte|hoy|manana|lunes|martes|miercoles|jueves|viernes|sabado|domingo)";

export const ES: Phrases = {
  hasSpaces: true,
  courtesies: ["por ?favor|por ?fa|xfa|x favor|(muchas )?gracias|hola|ya|ahora"],
  everyday: [
    `(cancel|anul)\\w*(?!${gap(4)}(${TEXTS}|${LIST}))${gap(3)}${BOOKED}`,
    `${BOOKED}( \\w+| ,){0,7} (cancel|anul)\\w*(?!${gap(3)}(${TEXTS}|${LIST}))`,
    // In much of Latin America, this is to pay.
    "cancelar (con|en efectivo|por transferencia)",
    "(a|puedo|podemos|sin) parar(?! (de|los|estos|esto))|parar (a|en|por)(?! favor)",
    `no (me )?(llego|llegaron|ha llegado|recibi|he recibido)${gap(2)}${TEXTS}`,
    `gracias por (el|la|los|su|tu) ${TEXTS}`,
    `(enlace|link|codigo|cupon) del? ${TEXTS}|no sabia`,
    "(estoy|esta|sigo) de baja|planta baja|^pagar$",
  ],
  stop: [
    "(dar|darme|darse|den|denme|deme|dame|dadme|doy|dais|das|dan)( me)? de [bv]aja|(quiero|solicito|pido) la baja|des(u|in)[bs]{1,2}cri\\w*",
    `(dej|par)(a|e|en|ar|ad) de ${SEND}`,
    `no (me|nos) (${DONT_SEND})(?=$| ,| mas| nada| nunca| por ?fa| ya| gracias|${gap(2)}${TEXTS})|no (${DONT_SEND}) (mas|nada|${TEXTS})`,
    `no (me |nos )?(vuelvan?|vuelvas|sigan?|sigas) (a )?${SEND}`,
    `no (quiero|kiero|deseo|necesito)( (recibir|seguir|recibiendo|mas|sus|tus|estos|estas|las|los|ningun|ninguna|vuestros|su)){0,4} ${TEXTS}`,
    `no (quiero|kiero|deseo) (que me ${SEND}|(recibir|saber) (mas|nada|esto))`,
    `(no mas|basta de|basta con|cancel\\w+|paren|parar|detener|detengan)( (los|las|estos|sus|la|mi|el envio de))? (${TEXTS}|su[bs]{1,2}cripcion)`,
    `${REMOVE}(me| me| mi numero| este numero)? de${gap(2)}${LIST}|${REMOVE} (mi|mis|este) (numero|telefono|datos|contacto)`,
    "numero (equivocado|incorrecto|erroneo)|dej(a|e|en|ad) ?me (en paz|tranquil[oa])",
  ],
  stopAlone: [
    `[bv]aja|alto|basta|par(ar|a|e|en)|deten(er|te|gan)|cancel(ar|a|en|o)( todo)?|salir|fin|no mas|no me interesa|no quiero mas|${REMOVE}( ?me)?`,
  ],
  doubtful: [
    `de baja|la baja|cancelar|parar|paren|basta|detener|no me interesan?|no estoy interesad[oa]|acoso|denunci\\w*|no (molest|insist)\\w+|olvid\\w+( de)? (mi|este) numero|(sus|tus|vuestros) contactos|${REMOVE}me|me ${REMOVE}n? de|(su|vuestra|esta|tu) lista`,
    `no (me |nos )?(${DONT_SEND})|no (quiero|kiero|deseo) (mas|nada|recibir|seguir|esto)|ya no (quiero|vivo|soy client\\w*|me interesa)|dejen de`,
    "no es (el|su) (numero|telefono|celular)|equivoca\\w* de (numero|persona)|me (mude|he mudado)|fallecio|(no|nunca) (me )?(autori[cz]\\w*|su[bs]{1,2}cribi|registre|inscribi)|quien les? dio mi|(sacaron|consiguieron|obtuvieron) mi (numero|telefono)",
  ],
  doubtfulAlone: ["no quiero|nunca mas|fuera|suficiente"],
  texts: `${TEXTS}|recibir|recibiendo|(mand|envi|escrib|contact)(ar|ir|ando|iendo|an|en)(me)?|contactad[oa]|${DONT_SEND}`,
  displeasure:
    "no|nunca|jamas|dej[ae]n?|pesad[oa]s|ningun\\w*|demasiad[oa]s|tant[oa]s|hart[oa]|cansad[oa]|molest\\w*|menos|bloque\\w*|suficientes?|suspend\\w*|quit\\w+|elimin\\w+|desactiv\\w+|dejar|evit\\w+",
  start: ["alta|iniciar|reanudar|su[bs]{1,2}cribir(me)?|darme de alta"],
  help: ["ayuda|informacion|quien (es|eres|habla)"],
  keywords: ["parar", "cancelar", "desuscribir"],
};
