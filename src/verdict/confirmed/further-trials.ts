/** How many further trials a suspect gets. Fixed in advance: stopping once the result looks right would decide it. */
export const FURTHER_TRIALS = 5;
