const PIECE = 16;

/** An app or a server may cut a key short, or wrap it over lines, before the redactor sees it. */
export function piecesOf(secret: string): string[] {
  const runs = secret.match(/[\w-]{20,}/g)?.filter((run) => /\d/.test(run)) ?? [];
  return runs.flatMap((run) => Array.from({ length: run.length - PIECE + 1 }, (_, at) => run.slice(at, at + PIECE)));
}

function escapedForms(secret: string): string[] {
  if (/^[\w.-]*$/.test(secret)) return [];
  const inUrl = encodeURIComponent(Buffer.from(secret).toString());
  const inJson = JSON.stringify(secret).slice(1, -1);
  return [
    inJson,
    JSON.stringify(inJson).slice(1, -1),
    inUrl,
    inUrl.replace(/%[\dA-F]{2}/g, (code) => code.toLowerCase()),
    new URLSearchParams({ '': secret }).toString().slice(1),
  ];
}

/** The forms in which a secret travels: as it is, in JSON, in a URL, and anywhere inside base64. */
export function spellingsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const base64 = [0, 1, 2].flatMap((shift) => {
    const shifted = Buffer.concat([Buffer.alloc(shift), bytes]);
    // The characters at both ends also depend on the neighbouring bytes.
    const ends = [Math.ceil((shift * 4) / 3), Math.floor((shifted.length * 4) / 3)];
    return [shifted.toString('base64').slice(...ends), shifted.toString('base64url').slice(...ends)];
  });
  const others = [...escapedForms(secret), bytes.toString('base64'), ...base64];
  return [...new Set([secret, ...others.filter((spelling) => spelling.length >= 8)])];
}

/** Forms that are worth their cost only for the few secrets that are known from the start. */
export function rareSpellingsOf(secret: string): string[] {
  const hex = Buffer.from(secret).toString('hex');
  // In another case, a value without a digit may be an ordinary word.
  const forms = /\d/.test(secret) ? [hex, secret] : [hex];
  return secret.length < 8 ? [] : forms.flatMap((form) => [form.toLowerCase(), form.toUpperCase()]);
}
