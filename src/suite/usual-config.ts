export const USUAL_CONFIG = 'golden-eval.yaml';
