import { type ComponentChildren, createContext } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { CaseResult } from '../../../records/report.js';
import type { TrialStatus } from '../../../records/status.js';
import type { Tone } from '../../blocks.js';
import { severity } from '../../trouble.js';

export const TONES: Record<TrialStatus, Tone> = { passed: 'good', failed: 'bad', error: 'warn', not_run: 'warn' };
const MARKS: Record<Tone, string> = { good: '✓', bad: '✕', warn: '!' };
/** From this severity up, a case has failed or regressed. */
const RED_SEVERITY = 3;
const MOST_HIGHLIGHTS = 200;

export function toneOf(item: CaseResult): Tone {
  const level = severity(item);
  return level >= RED_SEVERITY ? 'bad' : level > 0 ? 'warn' : TONES[item.status];
}

export const inWords = (name: string) => name.replaceAll('_', ' ');

export function Badge({ tone, children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone ?? ''}`}>{children}</span>;
}

/** A shape as well as a colour. */
export function Mark({ tone, label }: { tone: Tone; label: string }) {
  return (
    <span class={`mark ${tone}`} role="img" aria-label={label}>
      {MARKS[tone]}
    </span>
  );
}

/** The words that are being searched for, in lower case. */
export const SearchContext = createContext<string[]>([]);

export function Found({ text }: { text: string }) {
  const words = useContext(SearchContext);
  if (words.length === 0) return <>{text}</>;
  const pattern = new RegExp(`(${words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|')})`, 'i');
  const parts = text.split(pattern, MOST_HIGHLIGHTS * 2);
  return (
    <>
      {parts.map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part))}
      {text.slice(parts.join('').length)}
    </>
  );
}

/** Its content is only drawn once it is open, since a tool's result can be megabytes. */
export function Fold(props: { title: ComponentChildren; open?: boolean; class?: string; children: ComponentChildren }) {
  const [chosen, setChosen] = useState<boolean>();
  const isOpen = chosen ?? props.open ?? false;
  return (
    <details
      class={props.class}
      open={isOpen}
      onToggle={({ currentTarget }) => currentTarget.open !== isOpen && setChosen(currentTarget.open)}
    >
      <summary>{props.title}</summary>
      {isOpen && props.children}
    </details>
  );
}

export function Command({ text }: { text: string }) {
  const [label, setLabel] = useState('Copy');
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setLabel('Copied');
    } catch {
      setLabel('Copy by hand');
    }
  };
  return (
    <div class="command">
      <code>{text}</code>
      <button type="button" onClick={copy} onBlur={() => setLabel('Copy')}>
        {label}
      </button>
    </div>
  );
}
