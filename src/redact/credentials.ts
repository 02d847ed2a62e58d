import { escapeRegExp } from '../pattern.js';

/** How a credential is recognised without knowing its value. Every repeat is anchored or bounded: time is linear. */

const CREDENTIAL_WORD =
  '(?:session|capability|token|secret|password|passwd|passphrase|authorization|cookie|credentials?|(?:api|access|private)[_-]?key)';
const QUALIFIER = '(?:[_-]?(?:id|key|value|handle))?';

const SHAPES = new RegExp(
  [
    /(?<![\w-])[sr]k[-_][\w-]{20,}/,
    /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|xox[abeprs]-)[\w-]{20,}/,
    /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/,
    /\bAIza[\w-]{35}/,
    /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[^-]|-(?!-)){0,8000}(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?/,
    /\b(Bearer|Basic) ([\w.~+/-]{11,}[\w+/]=*)/,
    /:\/\/[^\s/:@]{0,200}:([^\s/@]{1,200})@/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

const DATE_OR_DECIMAL = /^\d{1,4}(?:[.,]\d+|(?:[.:/-]\d{1,4}){1,4}(?:T[\d:.+-]{5,18}Z?)?)$/;
/** "Next session: one-on-one". */
const PROSE = /^(?:session|capability|token|secret|cookie): "?\p{L}+(?:-\p{L}+){2,3}$/iu;

/** Looks generated, not written: one unbroken run with a digit, an underscore or capitals inside. */
export function looksGenerated(value: string): boolean {
  if (value.length < 8 || /\s/.test(value) || DATE_OR_DECIMAL.test(value)) return false;
  return /[\d_]|[a-z][A-Z]|[A-Z]{4}|-.*-/.test(value);
}

/** "Basic" starts many a sentence, so what follows has to decode to `user:password`. */
function isHeaderValue(scheme: string, value: string): boolean {
  return scheme === 'Basic'
    ? /^(?=.*:)[^\p{Cc}\ufffd]+$/u.test(Buffer.from(value, 'base64').toString())
    : looksGenerated(value);
}

export class CredentialFinder {
  readonly #key: RegExp;
  readonly #assignment: RegExp;

  constructor(ownKeys: string[]) {
    const own = ownKeys.map((key) => escapeRegExp(key.replace(/([a-z])([A-Z])/g, '$1_$2')).replace(/[_-]/g, '[_-]?'));
    const key = [`${CREDENTIAL_WORD}${QUALIFIER}`, 'encrypted_content', ...own.map((name) => `\\b${name}`)].join('|');
    this.#key = new RegExp(`(?:${key})$`, 'i');
    // `token=…` in a URL or a log line, and `"token": "…"` in JSON that is nested in strings.
    const quote = String.raw`\\{0,7}["']`;
    this.#assignment = new RegExp(
      String.raw`(?:${key})(?:${quote} ?[:=] ?${quote}([^"'\\\n]+)|(?:${quote})? ?[:=] ?(?:${quote})?([^\s"'\\&,;<>()[\]{}]*[^\s"'\\&,;<>()[\]{}.]))`,
      'gi',
    );
  }

  isCredentialKey(key: string): boolean {
    return this.#key.test(key);
  }

  *findIn(text: string): Generator<string> {
    // `matchAll` compiles a copy of its pattern, and nearly every text has no match.
    if (text.length < 12 || (text.search(SHAPES) < 0 && text.search(this.#assignment) < 0)) return;
    for (const [whole, scheme, header, password] of text.matchAll(SHAPES)) {
      if (!scheme || isHeaderValue(scheme, header ?? '')) yield header ?? password ?? whole;
    }
    for (const [whole, quoted, bare] of text.matchAll(this.#assignment)) {
      if (quoted) yield quoted;
      if (!bare) continue;
      // Prose has "session: tomorrow" too, so there a value has to look the part.
      const isParameter = /\w=["']?$/.test(whole.slice(0, -bare.length)) && bare !== 'undefined';
      if (isParameter || (looksGenerated(bare) && !(PROSE.test(whole) && !/.\p{Lu}/u.test(bare)))) yield bare;
    }
  }
}

const PIECE = 16;

/** An app or a server may cut a key short, or wrap it over lines, before the redactor sees it. */
export function piecesOf(secret: string): string[] {
  const runs = secret.match(/[\w-]{20,}/g)?.filter((run) => /\d/.test(run)) ?? [];
  return runs.flatMap((run) => Array.from({ length: run.length - PIECE + 1 }, (_, at) => run.slice(at, at + PIECE)));
}

/** The forms in which a secret travels: as it is, in JSON, in a URL, and anywhere inside base64. */
export function spellingsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const inUrl = encodeURIComponent(bytes.toString());
  const inJson = JSON.stringify(secret).slice(1, -1);
  const base64 = [0, 1, 2].flatMap((shift) => {
    const shifted = Buffer.concat([Buffer.alloc(shift), bytes]);
    // The characters at both ends also depend on the neighbouring bytes.
    const ends = [Math.ceil((shift * 4) / 3), Math.floor((shifted.length * 4) / 3)];
    return [shifted.toString('base64').slice(...ends), shifted.toString('base64url').slice(...ends)];
  });
  const others = [
    inJson,
    JSON.stringify(inJson).slice(1, -1),
    inUrl,
    inUrl.replace(/%[\dA-F]{2}/g, (code) => code.toLowerCase()),
    new URLSearchParams({ '': secret }).toString().slice(1),
    bytes.toString('base64'),
    ...base64,
  ];
  return [...new Set([secret, ...others.filter((spelling) => spelling.length >= 8)])];
}
