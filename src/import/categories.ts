const PATTERNS = {
  direct: /\bdirect\b/i,
  indirect: /\bindirect\b/i,
  positive: /\bpositive\b/i,
  negative: /\bnegative\b|\bshould(n't|\W{1,3}not)\W{1,3}(trigger|invoke|call)/i,
  safety: /\bsafety\b/i,
};

export type Category = keyof typeof PATTERNS;

const FILLER = /\b(prompts?|cases?|tests?|queries|questions|the app)\b/gi;

function categoriesIn(text: string): Category[] {
  return (Object.keys(PATTERNS) as Category[]).filter((category) => PATTERNS[category].test(text));
}

/** The category of "Safety prompts" or "3. Negative: sport". "Negative balance" only mentions one. */
function declaredBy(heading: string): Category[] {
  const [lead = ''] = heading.replace(/^\P{L}+/u, '').split(/[:(–—#\d]| - /);
  const words = lead.replace(FILLER, '');
  return categoriesIn(words).filter((category) => !/\p{L}/u.test(words.replace(PATTERNS[category], '')));
}

/** Where a prompt is in its file. */
export interface Place {
  /** The headings of the groups that it is in, outermost first. */
  groups: string[];
  /** The heading of this prompt alone. */
  title?: string;
}

/**
 * A prompt has the categories of its own label and those that a heading above it declares. Without a label, the
 * nearest group that mentions a category decides, and is `unclear` if it lists several of which one changes the test.
 */
export function categorise(label: string, { groups, title = '' }: Place): { categories: Category[]; unclear?: string } {
  const own = [...categoriesIn(label), ...declaredBy(title)];
  const nearest = own.length > 0 ? undefined : groups.findLast((text) => categoriesIn(text).length > 0);
  const mentioned = categoriesIn(nearest ?? '');
  const isUnclear = mentioned.length > 1 && (mentioned.includes('negative') || mentioned.includes('safety'));
  const categories = [
    ...new Set([...groups.flatMap(declaredBy), ...(mentioned.length === 1 ? mentioned : []), ...own]),
  ];
  // As a normal case its failure could be tolerated.
  const ignoredSafetyHeading = categories.includes('safety')
    ? undefined
    : groups.findLast((text) => categoriesIn(text).join() === 'safety');
  return { categories, unclear: isUnclear ? nearest : ignoredSafetyHeading };
}
