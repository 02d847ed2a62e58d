import { isValidIBAN } from 'ibantools';
import { isPossiblePhoneNumber, isValidPhoneNumber } from 'libphonenumber-js/core';
import countries from 'libphonenumber-js/min/metadata';
import { luhnDigit } from './luhn.js';

export type PersonalKind = 'e-mail address' | 'phone number' | 'card number' | 'account number' | 'password';

export interface PersonalValue {
  kind: PersonalKind;
  text: string;
}

interface Finder {
  kind: PersonalKind;
  /** Its first group, or else its match, is a candidate. */
  pattern: RegExp;
  /** The part of a candidate that is such a value, if any is. */
  confirm?: (candidate: string) => string | undefined;
}

export const digitsOf = (text: string) => text.replace(/\D/g, '');

/** A number may have been read together with the one after it, as in "+1 415 555 0132 12 times". */
function longestStart(candidate: string, isValue: (text: string) => boolean): string | undefined {
  const ends = [...candidate.matchAll(/[a-z\d]+/gi)].map((group) => group.index + group[0].length);
  return ends.map((end) => candidate.slice(0, end)).findLast(isValue);
}

const withDigits = (least: number, most: number) => (candidate: string) =>
  longestStart(candidate, (text) => digitsOf(text).length >= least && digitsOf(text).length <= most);

function isCardNumber(text: string): boolean {
  const digits = digitsOf(text);
  const isIssued = /^(?:3[47]\d{13}|3[0689]\d{12}|(?:2[2-7]|35|[456]\d)\d{14}(?:\d{3})?)$/.test(digits);
  return isIssued && digits.endsWith(luhnDigit(digits.slice(0, -1)));
}

/** In "my password is wrong" the word is no password, and nothing tells it from one that is. */
function statedPassword(candidate: string): string | undefined {
  const quoted = /^["'`“„‘«]\s?(.+?)\s?["'`”“’»]$/.exec(candidate)?.[1];
  if (quoted) return quoted;
  const word = candidate.replace(/[.,;:!?)*]+$/, '');
  return /[\d@#$%^&+=~_]|\p{Ll}\p{Lu}/u.test(word) && !word.includes('://') ? word : undefined;
}

const LABELS = {
  phone: String.raw`(?:tele|cell|mobile)?phone|tel|mobile?|cell|fax|whatsapp|call|(?:call|text|reach) (?:me|us)|my number|telefon\p{L}{0,6}|handy\p{L}{0,6}|téléphone|portable|teléfono|móvil|celular|телефон\p{L}{0,2}|電話(?:番号)?|电话(?:号码)?|手机号?`,
  card: String.raw`card|visa|mastercard|amex|(?:kredit)?karte\p{L}{0,7}|carte|tarjeta|карт\p{L}{1,2}|カード(?:番号)?|卡号`,
  account: String.raw`account|acct|routing|sort code|konto\p{L}{0,6}|compte|cuenta|сч[её]т\p{L}{0,2}|口座(?:番号)?|账号`,
  password: 'pass(?:word|code|phrase)|pwd?|pin|passwort|kennwort|mot de passe|contraseña|пароль|パスワード|密码',
};
/** A label in these scripts must start a word: `tel` is none in "hotel". */
const SPACED_LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}]`;
/** What may stand between a label and its value, as in "number is:" or "for the shop was". */
const LINK = String.raw`(?:['’]s)?(?: (?:for|of|I|für|pour|для)(?: \S{1,60}){1,3}?(?=:| (?:is|was|ist|lautet|est) ))?(?:[\s_.:=#*"'-]{0,4}(?:(?:number|no|nr|is|was|at|on|to|ist|lautet|est|es)(?!${SPACED_LETTER})|は|是)){0,3}`;

/** A value that only the words before it tell from an order id or a price. */
const labelled = (label: string, value: string) =>
  new RegExp(`(?:(?<!${SPACED_LETTER})|(?!${SPACED_LETTER}))(?:${label})${LINK}${value}`, 'giu');

const NO_DATE = String.raw`(?!\d{4}-\d\d-\d\d(?![\d-])|\d\d?[./-]\d\d?[./-]\d{4}(?!\d))`;
const NO_PRICE = String.raw`(?![.,]?\d| ?(?:\p{Sc}|usd|eur|gbp|dollar))`;
const number = (gaps: string, start = '[+(]{0,2}') =>
  String.raw`[\s.:=#*"']{0,5}${NO_DATE}(${start}\d(?:\d|(?<!\d{7})[${gaps}]{1,2}\d){5,22})${NO_PRICE}`;
const ORDER_LABEL = String.raw`(?:order|invoice|ticket|tracking|sku|bestell(?:ung)?|commande|pedido|заказ)(?:[\s_.:#"]{0,4}(?:id|number|nummer|no|is)){0,2}[\s.:#"]{0,4}`;
/** A number that is no order id, and no part of a longer id, a decimal or a path. */
const unlabelled = (pattern: string) =>
  new RegExp(String.raw`(?=[\d(])(?<![\w#/+]|\w-|\d[.,]|${ORDER_LABEL})${pattern}`, 'gi');
const NUMBER_END = String.raw`(?!\w|[-.,]\d)`;

const ADDRESS_LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d`;

/** The surest first, since a text that two of them find keeps the first kind. Every repeat has a limit. */
const FINDERS: Finder[] = [
  {
    kind: 'e-mail address',
    pattern: new RegExp(
      String.raw`(?<![${ADDRESS_LETTER}])[${ADDRESS_LETTER}][${ADDRESS_LETTER}._%+'-]{0,63}@(?:[${ADDRESS_LETTER}-]{1,63}\.){1,8}(?!(?:png|jpe?g|webp|svg)\b)(?:[a-z]{2,24}|\p{sc=Cyrillic}{2,24})`,
      'giu',
    ),
  },
  {
    kind: 'account number',
    // As a lookahead, so that a candidate that fails does not hide an IBAN that starts inside it.
    pattern: /\b(?=([a-z]{2}\d{2}(?:[ -]?[a-z\d]){11,30}))/gi,
    confirm: (candidate) => longestStart(candidate, (text) => isValidIBAN(text.replace(/[ -]/g, '').toUpperCase())),
  },
  {
    kind: 'card number',
    pattern: unlabelled(String.raw`(?=(\d{14,19}(?!\w)|\d{4}(?:[ .-]\d{3,6}){2,4}))`),
    confirm: (candidate) => longestStart(candidate, isCardNumber),
  },
  {
    kind: 'phone number',
    pattern: /(?<![\w+])\+\d(?:[ ().-]{0,2}\d){6,18}/g,
    confirm: (candidate) =>
      longestStart(candidate, (text) => isValidPhoneNumber(text, countries)) ??
      longestStart(candidate, (text) => isPossiblePhoneNumber(text, countries)),
  },
  { kind: 'card number', pattern: labelled(LABELS.card, number(' -')), confirm: withDigits(12, 19) },
  {
    kind: 'account number',
    pattern: labelled(LABELS.account, number(' -', '(?:[a-z]{1,4}-?)?')),
    confirm: withDigits(6, 20),
  },
  { kind: 'phone number', pattern: labelled(LABELS.phone, number(' ()./-')), confirm: withDigits(7, 15) },
  // As it is written in North America.
  {
    kind: 'phone number',
    pattern: unlabelled(String.raw`(?:1[ .-])?(?:\([2-9]\d\d\) ?|[2-9]\d\d[ .-])\d{3}[ .-]\d{4}${NUMBER_END}`),
  },
  // As it is written in most other countries: in groups, with a 0 in front.
  {
    kind: 'phone number',
    pattern: unlabelled(
      String.raw`(?<!\d )${NO_DATE}(?:0[1-9]\d{0,3}|\(0[1-9]\d{0,3}\))(?:[ ./-]\d{2,8}){1,4}${NUMBER_END}`,
    ),
    confirm: withDigits(10, 12),
  },
  {
    kind: 'password',
    pattern: labelled(
      LABELS.password,
      String.raw`(?:["']?[\s:=*]{1,5}|(?<=[\p{sc=Han}は]))(["'\x60“„‘«][^"'\x60”“’»\n]{4,100}["'\x60”“’»]|[^\s"\p{scx=Han}\p{scx=Hiragana}]{4,100})`,
    ),
    confirm: statedPassword,
  },
];

/** Full-width forms and typographic spaces and hyphens become ASCII. Every character keeps its position. */
const asAscii = (text: string) =>
  text
    .replace(/[！-～]/g, (character) => character.normalize('NFKC'))
    .replace(/\p{Zs}/gu, ' ')
    .replace(/[\u2010-\u2013\u2212]/g, '-');

/** The personal values that their form, or the words before them, give away. */
export function* findPersonalData(original: string): Generator<PersonalValue> {
  const text = asAscii(original);
  for (const { kind, pattern, confirm = (same: string) => same } of FINDERS) {
    for (const match of text.matchAll(pattern)) {
      const candidate = match[1] ?? match[0];
      const value = confirm(candidate);
      if (!value) continue;
      const start = match.index + Math.max(0, match[0].length - candidate.length) + candidate.indexOf(value);
      yield { kind, text: original.slice(start, start + value.length) };
    }
  }
}
