import { formatScore, plural } from '../../../wording.js';
import type { Finding } from './findings.js';
import { Found } from './found.js';
import { Fold, Mark } from './parts.js';

interface Links {
  linkToTurn(turn: number): string;
  showTurn(turn: number): void;
}

function Gauge({ finding: { score = 0, threshold, tone } }: { finding: Finding }) {
  return (
    <span class="gauge">
      <b>{formatScore(score)}</b>
      <span class="track">
        <i class={tone} style={{ width: `${score * 10}%` }} />
        {threshold !== undefined && <i class="zero" style={{ left: `${threshold * 10}%` }} />}
      </span>
      <small>{threshold !== undefined && `needs ${threshold}`}</small>
    </span>
  );
}

function Rows({ findings, linkToTurn, showTurn }: Links & { findings: Finding[] }) {
  // The dialog is in this card, so the link need not leave the present view.
  const show = (turn: number) => (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    showTurn(turn);
  };
  return (
    <ul class="findings">
      {findings.map((finding, index) => (
        <li key={index}>
          <Mark tone={finding.tone} label={finding.verdict} />
          <b>{finding.name}</b>
          {finding.score === undefined ? <span>{finding.verdict}</span> : <Gauge finding={finding} />}
          <div>
            {finding.wording && <p class="quiet">{finding.wording}</p>}
            <Found text={finding.reason ?? ''} />
            {finding.turns.map((turn) => (
              <a key={turn} class="cite" href={linkToTurn(turn)} onClick={show(turn)}>
                turn {turn}
              </a>
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
}

export function Grading({ findings, expected, ...links }: Links & { findings: Finding[]; expected?: string }) {
  const judged = findings.filter(({ source }) => source !== 'check');
  const checks = findings.filter(({ source }) => source === 'check');
  const passed = checks.filter(({ tone }) => tone === 'good');
  return (
    <>
      {judged.length > 0 && (
        <>
          <h3>Judge</h3>
          {expected && <p class="quiet">Expected: {expected}</p>}
          <Rows findings={judged} {...links} />
        </>
      )}
      {checks.length > passed.length && (
        <>
          <h3>Checks</h3>
          <Rows findings={checks.filter(({ tone }) => tone !== 'good')} {...links} />
        </>
      )}
      {passed.length > 0 && (
        <Fold class="quiet" title={`${plural(passed.length, 'check')} passed`}>
          <Rows findings={passed} {...links} />
        </Fold>
      )}
    </>
  );
}
