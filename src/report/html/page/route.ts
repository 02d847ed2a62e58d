import { useEffect, useState } from 'preact/hooks';

/** What the URL's hash names: `#cases`, `#review` or `#case=ID&trial=2&turn=3`. Anything else is the summary. */
export interface Route {
  view: 'summary' | 'cases' | 'review';
  id?: string;
  trial?: string;
  turn?: number;
}

export function linkTo(id: string, trial?: string, turn?: number): string {
  const params = new URLSearchParams({ case: id });
  if (trial) params.set('trial', trial);
  if (turn !== undefined) params.set('turn', String(turn));
  return `#${params}`;
}

function currentRoute(): Route {
  const params = new URLSearchParams(location.hash.slice(1));
  const [id, trial, turn] = ['case', 'trial', 'turn'].map((name) => params.get(name) ?? undefined);
  if (id !== undefined) return { view: 'cases', id, trial, turn: turn ? Number(turn) : undefined };
  return { view: params.has('cases') ? 'cases' : params.has('review') ? 'review' : 'summary' };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const update = () => setRoute(currentRoute());
    addEventListener('hashchange', update);
    // The hash may have changed between the first drawing and this effect.
    if (JSON.stringify(route) !== JSON.stringify(currentRoute())) update();
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}
