import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { ReportedCase, ReportFile } from '../../../records/report.js';
import { formatScore } from '../../../wording.js';
import { stateOf } from '../../failures.js';
import { formatCount, formatDelta } from '../../format.js';
import { FILTERS, ORDERS, type Query, searched, wordsOf } from './case-query.js';
import { CaseView } from './case-view.js';
import { Found, SearchContext } from './found.js';
import { useKeys } from './keys.js';
import { Mark } from './parts.js';
import { linkTo, type Route } from './route.js';
import { toneOf } from './tones.js';

const PAGE_SIZE = 100;

function Row({ item, isCurrent }: { item: ReportedCase; isCurrent: boolean }) {
  const { id, description, scores, baseline } = item;
  return (
    <li>
      <a href={linkTo(id)} aria-current={isCurrent || undefined}>
        <Mark tone={toneOf(item)} label={stateOf(item) || item.status} />
        <span class="clip id">
          <Found text={id} />
        </span>
        <b>{scores.overall !== undefined && formatScore(scores.overall)}</b>
        <small class="clip">
          <Found text={description ?? stateOf(item)} />
        </small>
        <small>{baseline?.delta ? formatDelta(baseline.delta) : ''}</small>
      </a>
    </li>
  );
}

function CaseList({ cases, current }: { cases: ReportedCase[]; current: number }) {
  const list = useRef<HTMLOListElement>(null);
  const pageOfCurrent = Math.floor(Math.max(0, current) / PAGE_SIZE);
  const [turned, setTurned] = useState<{ cases: ReportedCase[]; current: number; page: number }>();
  const page = turned?.cases === cases && turned.current === current ? turned.page : pageOfCurrent;
  const [start, end] = [page * PAGE_SIZE, Math.min(cases.length, (page + 1) * PAGE_SIZE)];
  const turn = (by: number) => () => setTurned({ cases, current, page: page + by });
  useLayoutEffect(() => {
    const row = list.current?.querySelector('[aria-current]') ?? list.current?.firstElementChild;
    row?.scrollIntoView({ block: 'nearest' });
  }, [cases, current, page]);
  return (
    <>
      <ol class="cases" ref={list} aria-label="Cases">
        {cases.slice(start, end).map((item, index) => (
          <Row key={item.id} item={item} isCurrent={start + index === current} />
        ))}
      </ol>
      <footer>
        <span role="status">
          {cases.length === 0
            ? 'No case matches.'
            : `${formatCount(start + 1)}–${formatCount(end)} of ${formatCount(cases.length)}`}
        </span>
        {cases.length > PAGE_SIZE && (
          <>
            <button type="button" disabled={page === 0} onClick={turn(-1)}>
              Previous
            </button>
            <button type="button" disabled={end === cases.length} onClick={turn(1)}>
              Next
            </button>
          </>
        )}
        <span class="keys">
          <kbd>j</kbd> <kbd>k</kbd> move <kbd>/</kbd> search
        </span>
      </footer>
    </>
  );
}

interface Props {
  report: ReportFile;
  route: Route;
  query: Query;
  onQuery(query: Query): void;
}

export function CaseBrowser({ report, route, query, onQuery }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const words = useMemo(() => wordsOf(query.search), [query.search]);
  const found = useMemo(() => searched(report.cases, words), [report, words]);
  const cases = useMemo(() => found.filter(FILTERS[query.filter]).sort(ORDERS[query.order]), [found, query]);
  const filters = useMemo(
    () =>
      Object.entries(FILTERS)
        .filter(([, test]) => report.cases.some(test))
        .map(([name, test]) => ({ name: name as Query['filter'], count: found.filter(test).length })),
    [report, found],
  );
  // A URL cannot hold half of a surrogate pair.
  const shown = route.id === undefined ? cases[0] : report.cases.find(({ id }) => id.toWellFormed() === route.id);
  const current = shown ? cases.indexOf(shown) : -1;
  const open = (item?: ReportedCase) => item && location.assign(linkTo(item.id));
  const change = (changed: Partial<Query>) => {
    onQuery({ ...query, ...changed });
    if (route.id !== undefined) location.assign('#cases');
  };

  useKeys({
    j: () => open(cases[current + 1]),
    k: () => open(cases[current - 1]),
    '/': () => field.current?.select(),
    Escape: () => location.assign('#cases'),
  });
  const onFieldKey = ({ key }: KeyboardEvent) => {
    if (key === 'Enter') open(cases[0]);
    if (key === 'Enter' || key === 'Escape') field.current?.blur();
  };

  return (
    <SearchContext.Provider value={words}>
      <div class={`browser ${route.id === undefined ? '' : 'opened'}`}>
        <aside>
          <search>
            <input
              ref={field}
              type="search"
              aria-label="Search"
              placeholder="Search cases and dialogs"
              value={query.search}
              onInput={({ currentTarget }) => change({ search: currentTarget.value })}
              onKeyDown={onFieldKey}
            />
            <select
              aria-label="Order"
              value={query.order}
              onChange={({ currentTarget }) => change({ order: currentTarget.value as Query['order'] })}
            >
              {Object.keys(ORDERS).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
            <div class="chips">
              {filters.map(({ name, count }) => (
                <button
                  key={name}
                  type="button"
                  aria-pressed={name === query.filter}
                  onClick={() => change({ filter: name })}
                >
                  {name} <span class="count">{formatCount(count)}</span>
                </button>
              ))}
            </div>
          </search>
          <CaseList cases={cases} current={current} />
        </aside>
        <main>
          <a class="back" href="#cases">
            ← All cases
          </a>
          {shown && <CaseView key={shown.id} report={report} item={shown} route={route} />}
          {!shown && route.id !== undefined && <p class="card">This run has no case “{route.id}”.</p>}
        </main>
      </div>
    </SearchContext.Provider>
  );
}
