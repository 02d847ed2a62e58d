/** A few words of a text as an id or a file name. Empty if it has no letter or digit. */
export function slugOf(text: string, longest = 48): string {
  const words = text
    .slice(0, 400)
    .toLowerCase()
    .replace(/['’]/g, '')
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  const letters = [...(words ?? []).join('-')];
  if (letters.length <= longest) return letters.join('');
  return letters
    .slice(0, longest + 1)
    .join('')
    .replace(/-[^-]*$/, '');
}
