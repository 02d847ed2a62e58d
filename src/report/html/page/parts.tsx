import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Tone } from '../../blocks.js';

const MARKS: Record<Tone, string> = { good: '✓', bad: '✕', warn: '!' };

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
