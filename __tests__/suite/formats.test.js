import { beforeAll, expect, test } from '@jest/globals';
import { byId, caseIdOf, RUBRIC, runOnce } from '../cli/scenario.js';

const one = (id) => ({ id, input: { userMessage: id }, expectedBehavior: `Expect ${id}` });

const FILES = {
  'single.yaml': one('yaml-single'),
  'deep/list.yml': [one('yaml-list-1'), one('yaml-list-2')],
  'wrapped.yaml': { cases: [one('yaml-wrapped')] },
  'typed.yaml': 'id: 007\ninput: { userMessage: 007 }\nexpectedBehavior: Expect 007\n',
  'single.json': one('json-single'),
  'list.json': [one('json-list')],
  'wrapped.json': { cases: [one('json-wrapped')] },
  'lines.jsonl': [one('jsonl-1'), one('jsonl-2')],
  'table.csv': 'id,userMessage,expectedBehavior\ncsv,csv,"Expect csv, quoted\nand on two lines"\n',
  'excel.csv': '\ufeffid;userMessage;expectedBehavior\r\ncsv-excel;csv-excel;Expect csv-excel\r\n',
  'case.md': '---\nid: markdown\ninput: { userMessage: markdown }\n---\nExpect markdown\n',
  'rubrics/beside-v1.md': RUBRIC,
};
const IDS = `yaml-single yaml-list-1 yaml-list-2 yaml-wrapped 007 json-single json-list json-wrapped jsonl-1 jsonl-2 csv
  csv-excel markdown`.split(/\s+/);

let run;
beforeAll(async () => {
  const files = Object.fromEntries(Object.entries(FILES).map(([name, content]) => [`tests/golden/${name}`, content]));
  run = await runOnce({ cases: [], files });
});

test('every case is found once, and a rubric beside them is not read as one', () => {
  expect(run.code).toBe(0);
  expect(run.report.cases.map(({ id }) => id).sort()).toEqual([...IDS].sort());
});

test.each(IDS)('the case %s is played, and judged against its own expectation', (id) => {
  expect(byId(run.report)[id].status).toBe('passed');
  expect(run.judgeRequests.find((request) => caseIdOf(request) === id).system).toContain(`Expect ${id}`);
});
