import { gap, type Phrases } from "./phrases.js";

// An elided word is joined to the next, as in "menvoyer", or stands apart if the apostrophe was typed as a space.
const TEXTS =
  "(mess?ages?|msgs?|sms|textos?|pubs?|publicites?|promo\\w*|notifications?|rappels?|offres|envois?|communications?)";
const SEND = "(me |m |m|nous )?(envo[iy]|ecri|contact|derang|harcel|spamm|sollicit|relanc|embet|text[eo])\\w*";
const REMOVE = "(retir|oubli|supprim|enlev|effac|ray|sort)(e|ez|er|ir)";
const LIST = "(listes?|fichiers?|base|contacts|diffusion|l?abonnement|l?inscription)";
const BOOKED =
  "(rendez vous|rdv|reservation|resa|commande|table|cours|seance|creneau|demain|aujourd ?hui|ce soir|lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche)";

export const FR: Phrases = {
  hasSpaces: true,
  courtesies: ["s ?il (vous|te) plait|svp|stp|merci( beaucoup)?|bonjour|bonsoir|cordialement"],
  everyday: [
    `l?annul\\w*(?!${gap(4)}(${TEXTS}|${LIST}))${gap(3)}${BOOKED}`,
    `${BOOKED}( \\w+| ,){0,7} l?annul\\w*(?!${gap(3)}(${TEXTS}|${LIST}))`,
    "(m ?|s ?|nous )arret\\w+|l?arret (de|du) (bus|tram|metro|travail)|arret maladie|en arret",
    `(pas|jamais) (recu|eu|vu)${gap(2)}${TEXTS}`,
    `merci (pour|de|du)( le| la| votre| ce)? ${TEXTS}`,
    `(lien|code) (du|dans le|de votre) ${TEXTS}|ne savais pas`,
    "n ?arrete pas d\\w*|n ?arretez (pas|jamais)",
  ],
  stop: [
    "desabonn?\\w*|desinscri\\w*",
    `(arr?et|cess|stopp)(e|ez|er) (de |d |d)${SEND}`,
    `(arr?et(e|ez|er)?|cesse[zr]|suffit|stopp?(e|ez|er)?|marre|assez|resilier|annule[rz])( (de|des|les|ces|vos|avec|tous|tout|la|mon)){0,3} (${TEXTS}|abonnement)`,
    `(ne )?${SEND} plus(?=$| ,| jamais| rien| svp| merci| s ?il|${gap(2)}${TEXTS})|ne plus (${SEND}|recevoir|etre contactee?)`,
    `(veux|souhaite|desire) (plus|pas) (recevoir|rien recevoir|etre (contact|derang|sollicit)\\w+|(de |d ?autres |vos |ces |de vos |de ces )${TEXTS})`,
    `(^|, )(plus|pas) de ${TEXTS}(?=$| ,| svp| merci| s ?il)`,
    `${REMOVE}( moi| mon numero)? d[eu]${gap(2)}${LIST}|${REMOVE} (mon|mes|ce) (numero|donnees|coordonnees|num)`,
    "(mauvais|faux|erreur de) numero|laisse[zr]? moi tranquille|(fich|fout)ez moi la paix",
  ],
  stopAlone: [
    `(d ?)?arr?et(e|ez|er)?( (ca|tout))?|annuler|resilier|resiliation|cessez|assez|ca suffit|pas interessee?|${REMOVE}( moi)?`,
  ],
  doubtful: [
    `d?arr?et(e|ez|er)?|cesse[zr]|stopp(er|ez)|annuler|resili\\w+|ca suffit|(pas|plus) interessee?|m ?interesse (pas|plus)|harcel\\w+|cnil|rgpd|${REMOVE} moi|me ${REMOVE}|m ?oublier|(votre|vos) (listes?|fichiers?)`,
    `(veux|souhaite) plus|ne ${SEND} (plus|pas|rien)|[cn]?est (pas|plus) (le|son) (bon )?(numero|telephone|portable)|lache[zr]? moi|trompee?s? de (numero|personne)|demenage|n ?habite plus|decedee?|plus cliente?|jamais (inscrite?|accepte|donne mon|demande)|eu mon numero`,
  ],
  doubtfulAlone: ["non|plus jamais"],
  texts: `${TEXTS}|recevoir|m? ?envo(yer|yez|ie)|m? ?ecri(re|vez|s)|contacte[rz]?`,
  displeasure:
    "pas|plus|aucune?|jamais|trop de|marre|tranquille|paix|cess\\w+|evit\\w+|suspend\\w+|ras le bol|assez|moins|inutile|refuse|oppose|bloqu\\w+|suffit|supprim\\w+|desactiv\\w+|fin|agac\\w+|saoul\\w+",
  start: ["demarrer|reprendre|(me )?reabonner|(me )?reinscrire|m ?abonner"],
  help: ["aide|qui est ce|c ?est qui|qui etes vous"],
  keywords: ["arret", "desabonner", "desinscrire"],
};
