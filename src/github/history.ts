import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import client from '@actions/artifact';
import { getOctokit } from '@actions/github';
import { messageOf } from '../errors.js';
import { isNamed } from './artifacts.js';
import { TRUSTED_EVENTS } from './gate.js';
import type { Log } from './log.js';
import { Patience } from './patience.js';
import { newTempPath, type WorkflowRun } from './runner.js';

const REQUEST_TIMEOUT_MS = 30_000;

export interface RunArtifact {
  id: number;
  name: string;
  runId: number;
  expired: boolean;
  digest?: string;
}

export interface PastArtifact extends RunArtifact {
  commit: string;
}

/** `unproven`: all is right but the commit. A tag named like the branch looks so, and so does a force-push. */
type Trust = 'trusted' | 'unproven' | 'foreign';

/** The artifacts of this repository's runs, and which of them can be believed. */
export class History {
  readonly #run: WorkflowRun;
  readonly #repo: { owner: string; repo: string };
  readonly #givenToken: string | undefined;
  readonly #log: Log;
  readonly #trustByRun = new Map<number, Trust>();
  readonly #patience = new Patience(60);

  constructor(run: WorkflowRun, token: string | undefined, log: Log) {
    this.#run = run;
    this.#repo = { owner: run.owner, repo: run.repo };
    this.#givenToken = token;
    this.#log = log;
  }

  /** Those that claim this repository's default branch. A fork's branch can have the same name. */
  async list(name: string): Promise<PastArtifact[]> {
    const api = this.#api;
    const all = await api.paginate(api.rest.actions.listArtifactsForRepo, { ...this.#repo, name, per_page: 100 });
    return all.flatMap(({ id, expired, digest, workflow_run: run }) => {
      if (!run?.id || !run.head_sha || run.head_branch !== this.#run.defaultBranch) return [];
      if (run.head_repository_id === undefined || run.head_repository_id !== run.repository_id) return [];
      return [{ id, name, expired, digest: digest ?? undefined, runId: run.id, commit: run.head_sha }];
    });
  }

  async ofRun(runId: number): Promise<RunArtifact[]> {
    const api = this.#api;
    const all = await api.paginate(api.rest.actions.listWorkflowRunArtifacts, {
      ...this.#repo,
      run_id: runId,
      per_page: 100,
    });
    return all.map(({ id, name, expired, digest }) => ({ id, name, runId, expired, digest: digest ?? undefined }));
  }

  /** This artifact, and those that its run's other jobs and attempts stored under the same name with a suffix. */
  async withSiblings(artifact: RunArtifact): Promise<RunArtifact[]> {
    const all = await this.ofRun(artifact.runId);
    return [artifact, ...all.filter(({ id, name }) => id !== artifact.id && isNamed(name, artifact.name))];
  }

  async trustIn(artifact: PastArtifact): Promise<Trust> {
    const trust = this.#trustByRun.get(artifact.runId) ?? (await this.#examine(artifact));
    this.#trustByRun.set(artifact.runId, trust);
    return trust;
  }

  /** The text of one of its files, if it has that file. */
  async read({ id, runId, digest }: RunArtifact, file: string): Promise<string | undefined> {
    const path = newTempPath('download');
    const { owner: repositoryOwner, repo: repositoryName } = this.#repo;
    const findBy = { token: this.#token, workflowRunId: runId, repositoryOwner, repositoryName };
    try {
      const { digestMismatch } = await this.#patience.wait(() =>
        client.downloadArtifact(id, { path, findBy, expectedHash: digest }),
      );
      if (digestMismatch) throw new Error(`the download of artifact ${id} does not match its digest`);
      return existsSync(join(path, file)) ? await readFile(join(path, file), 'utf8') : undefined;
    } finally {
      await rm(path, { recursive: true, force: true });
    }
  }

  async #examine({ name, runId, commit }: PastArtifact): Promise<Trust> {
    const run = await unlessGone(this.#api.rest.actions.getWorkflowRun({ ...this.#repo, run_id: runId }));
    if (run && !TRUSTED_EVENTS.includes(run.data.event)) return 'foreign';
    if (run && (await this.#isOnDefaultBranch(commit))) return 'trusted';
    const why = run ? `its commit is not in the history of ${this.#run.defaultBranch}` : 'the run is gone';
    this.#log.note(`The artifact ${name} of run ${runId} was not used: ${why}.`);
    return 'unproven';
  }

  /** The API calls a tag's name `head_branch` too, so only the commit shows where a run came from. */
  async #isOnDefaultBranch(commit: string): Promise<boolean> {
    if (commit === this.#run.sha) return true;
    const { repos } = this.#api.rest;
    const branch = await repos.getBranch({ ...this.#repo, branch: this.#run.defaultBranch ?? '' });
    const basehead = `${commit}...${branch.data.commit.sha}`;
    const comparison = await unlessGone(repos.compareCommitsWithBasehead({ ...this.#repo, basehead, per_page: 1 }));
    return comparison?.data.status === 'ahead' || comparison?.data.status === 'identical';
  }

  get #token(): string {
    if (!this.#givenToken) throw new Error('the input github-token is empty');
    return this.#givenToken;
  }

  get #api() {
    const api = getOctokit(this.#token);
    api.hook.before('request', (options) => {
      options.request.signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    });
    return api;
  }
}

function httpStatusOf(error: unknown): unknown {
  return (error as { status?: unknown } | undefined)?.status;
}

async function unlessGone<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (httpStatusOf(error) === 404) return undefined;
    throw error;
  }
}

export function explainFailure(error: unknown): string {
  const message = messageOf(error);
  const denied = [401, 403, 404].includes(Number(httpStatusOf(error))) && !/rate limit/i.test(message);
  return denied
    ? `GitHub refused the token (${message}). Give the job the permissions "actions: read" and "contents: read".`
    : `${message}. Re-run the job, and check GitHub's status if it happens again.`;
}
