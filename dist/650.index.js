export const id = 650;
export const ids = [650];
export const modules = {

/***/ 99650:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  openServices: () => (/* binding */ openServices)
});

// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(77598);
// EXTERNAL MODULE: ./node_modules/@actions/artifact/lib/artifact.js + 84 modules
var artifact = __webpack_require__(77935);
// EXTERNAL MODULE: ./node_modules/tinyglobby/dist/index.mjs + 1 modules
var dist = __webpack_require__(73382);
// EXTERNAL MODULE: ./lib/dist/errors.js
var errors = __webpack_require__(41825);
// EXTERNAL MODULE: ./lib/dist/github/credentials.js
var credentials = __webpack_require__(78292);
;// CONCATENATED MODULE: ./lib/dist/github/artifacts.js





const SUFFIX_MARK = '--';
/** Whether `upload` could have given this name to an artifact that asked for `wanted`. */
function isNamed(name, wanted) {
    return name === wanted || name.startsWith(`${wanted}${SUFFIX_MARK}`);
}
/** Uploads to the current workflow run. */
class Artifacts {
    #token;
    constructor(runtimeToken) {
        this.#token = runtimeToken;
    }
    /** Returns the artifact's id. Without `retentionDays` it is kept as long as the repository allows. */
    async upload(name, folder, retentionDays) {
        const files = await (0,dist/* glob */.TI)('**', { cwd: folder, absolute: true });
        const send = (as) => (0,credentials/* withRuntimeToken */.w)(this.#token, async () => (await artifact/* default */.Ay.uploadArtifact(as, files, folder, { retentionDays })).id);
        try {
            return await send(name);
        }
        catch (error) {
            // Names are unique in a run, and another job, matrix leg or attempt has this one.
            if (!(0,errors/* messageOf */.bD)(error).includes('(409)'))
                throw error;
            return send(`${name}${SUFFIX_MARK}${(0,external_node_crypto_.randomBytes)(4).toString('hex')}`);
        }
    }
}

// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(51455);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(76760);
// EXTERNAL MODULE: ./lib/dist/records/baseline.js
var baseline = __webpack_require__(72842);
// EXTERNAL MODULE: ./lib/dist/records/status.js
var records_status = __webpack_require__(99231);
// EXTERNAL MODULE: ./lib/dist/github/names.js
var names = __webpack_require__(8222);
;// CONCATENATED MODULE: ./lib/dist/github/baseline-search.js



const BASELINE_FILE = 'baseline.json';
function readPart(text, kind, source) {
    const part = (0,baseline/* parseBaseline */.nk)(text, source).parts[kind];
    if (!part)
        throw new errors/* Refusal */.P_(`The ${source} holds no baseline for ${kind} cases. Delete it.`);
    return { part, source };
}
/**
 * Finds the latest part, given what the cache holds. The cache can be behind, since a save may have failed
 * or lost a race. A passed run stores its part in its own run, so there the highest run id wins, in whatever
 * order the runs finished. Copies matter where that artifact has expired or was never uploaded.
 */
async function searchArtifacts(history, name, kind, cached) {
    let found = cached;
    const foundRunId = () => found?.part.run.runId ?? 0;
    const consider = async (artifacts) => {
        for (const artifact of artifacts.filter(({ expired }) => !expired)) {
            const source = `artifact ${artifact.name} of run ${artifact.runId}`;
            const next = readPart(await history.read(artifact, BASELINE_FILE), kind, source);
            if (!found || (0,baseline/* isLater */.d8)(next.part, found.part))
                found = next;
        }
    };
    const [originals, copies] = await Promise.all([history.list(name), history.list((0,names/* copyName */.vC)(name))]);
    const original = await firstTrusted(history, originals.filter(({ runId }) => runId >= foundRunId()).sort((a, b) => b.runId - a.runId));
    if (original.artifact) {
        const ofThatRun = await history.withSiblings(original.artifact);
        if (ofThatRun.length > 1 || original.artifact.runId > foundRunId())
            await consider(ofThatRun);
    }
    const supersededUpTo = original.artifact?.expired === false ? original.artifact.id : 0;
    const copy = await firstTrusted(history, copies.filter(({ id }) => id > supersededUpTo).sort((a, b) => b.id - a.id));
    if (copy.artifact)
        await consider(await history.withSiblings(copy.artifact));
    const lost = found
        ? (original.artifact?.runId ?? 0) > foundRunId()
        : [original, copy].some(({ artifact, unproven }) => artifact || unproven);
    return lost ? { lost } : { found, lost };
}
async function firstTrusted(history, artifacts) {
    let unproven = false;
    for (const artifact of artifacts) {
        const trust = await history.trustIn(artifact);
        if (trust === 'trusted')
            return { artifact, unproven };
        unproven ||= trust === 'unproven';
    }
    return { artifact: undefined, unproven };
}

// EXTERNAL MODULE: ./node_modules/@actions/github/lib/github.js
var github = __webpack_require__(61351);
// EXTERNAL MODULE: ./lib/dist/github/gate.js
var gate = __webpack_require__(63471);
// EXTERNAL MODULE: ./lib/dist/github/runner.js
var runner = __webpack_require__(49238);
;// CONCATENATED MODULE: ./lib/dist/github/history.js







const REQUEST_TIMEOUT_MS = 30_000;
/** The artifacts of this repository's runs, and which of them can be believed. */
class History {
    #run;
    #repo;
    #givenToken;
    #log;
    #trustByRun = new Map();
    constructor(run, token, log) {
        this.#run = run;
        this.#repo = { owner: run.owner, repo: run.repo };
        this.#givenToken = token;
        this.#log = log;
    }
    /** Those that claim this repository's default branch. A fork's branch can have the same name. */
    async list(name) {
        const api = this.#api;
        const all = await api.paginate(api.rest.actions.listArtifactsForRepo, { ...this.#repo, name, per_page: 100 });
        return all.flatMap(({ id, expired, digest, workflow_run: run }) => {
            if (!run?.id || !run.head_sha || run.head_branch !== this.#run.defaultBranch)
                return [];
            if (run.head_repository_id === undefined || run.head_repository_id !== run.repository_id)
                return [];
            return [{ id, name, expired, digest: digest ?? undefined, runId: run.id, commit: run.head_sha }];
        });
    }
    /** This artifact, and those that its run's other jobs and attempts stored under the same name with a suffix. */
    async withSiblings(artifact) {
        const api = this.#api;
        const query = { ...this.#repo, run_id: artifact.runId, per_page: 100 };
        const siblings = (await api.paginate(api.rest.actions.listWorkflowRunArtifacts, query))
            .filter(({ id, name }) => id !== artifact.id && isNamed(name, artifact.name))
            .map(({ id, name, expired, digest }) => ({ ...artifact, id, name, expired, digest: digest ?? undefined }));
        return [artifact, ...siblings];
    }
    async trustIn(artifact) {
        const trust = this.#trustByRun.get(artifact.runId) ?? (await this.#examine(artifact));
        this.#trustByRun.set(artifact.runId, trust);
        return trust;
    }
    async read({ id, runId, digest }, file) {
        const path = (0,runner/* newTempPath */.Q)('download');
        const { owner: repositoryOwner, repo: repositoryName } = this.#repo;
        const findBy = { token: this.#token, workflowRunId: runId, repositoryOwner, repositoryName };
        try {
            const { digestMismatch } = await artifact/* default */.Ay.downloadArtifact(id, { path, findBy, expectedHash: digest });
            if (digestMismatch)
                throw new Error(`the download of artifact ${id} does not match its digest`);
            return await (0,promises_.readFile)((0,external_node_path_.join)(path, file), 'utf8');
        }
        finally {
            await (0,promises_.rm)(path, { recursive: true, force: true });
        }
    }
    async #examine({ name, runId, commit }) {
        const run = await unlessGone(this.#api.rest.actions.getWorkflowRun({ ...this.#repo, run_id: runId }));
        if (run && !gate/* TRUSTED_EVENTS */.g.includes(run.data.event))
            return 'foreign';
        if (run && (await this.#isOnDefaultBranch(commit)))
            return 'trusted';
        const why = run ? `its commit is not in the history of ${this.#run.defaultBranch}` : 'the run is gone';
        this.#log.note(`The artifact ${name} of run ${runId} was not used: ${why}.`);
        return 'unproven';
    }
    /** The API calls a tag's name `head_branch` too, so only the commit shows where a run came from. */
    async #isOnDefaultBranch(commit) {
        if (commit === this.#run.sha)
            return true;
        const { repos } = this.#api.rest;
        const branch = await repos.getBranch({ ...this.#repo, branch: this.#run.defaultBranch ?? '' });
        const basehead = `${commit}...${branch.data.commit.sha}`;
        const comparison = await unlessGone(repos.compareCommitsWithBasehead({ ...this.#repo, basehead, per_page: 1 }));
        return comparison?.data.status === 'ahead' || comparison?.data.status === 'identical';
    }
    get #token() {
        if (!this.#givenToken)
            throw new Error('the input github-token is empty');
        return this.#givenToken;
    }
    get #api() {
        const api = (0,github/* getOctokit */.Q)(this.#token);
        api.hook.before('request', (options) => {
            options.request.signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
        });
        return api;
    }
}
function httpStatusOf(error) {
    return error?.status;
}
async function unlessGone(request) {
    try {
        return await request;
    }
    catch (error) {
        if (httpStatusOf(error) === 404)
            return undefined;
        throw error;
    }
}

;// CONCATENATED MODULE: ./lib/dist/github/baseline-store.js









/** Keeps each part of a config's baseline twice: in the cache, and in an artifact that outlives an eviction. */
class GitHubBaselineStore {
    #places;
    #loaded = {};
    #warnings = [];
    constructor(places) {
        this.#places = places;
    }
    async load(kinds) {
        const expired = [];
        for (const kind of kinds) {
            const { found, lost, failure } = await this.#unlessInterrupted(() => this.#look(kind));
            if (failure && !found) {
                throw new Error(`The ${kind} baseline is not in the cache, and the artifacts could not be read: ${failure}`);
            }
            if (failure) {
                this.#warnings.push(`The cached ${kind} baseline was used, but a newer one could not be ruled out: ${failure}`);
            }
            if (lost)
                expired.push(kind);
            if (!found)
                continue;
            this.#loaded[kind] = found.part;
            this.#places.log.info(`The ${kind} baseline comes from the ${found.source}.`);
        }
        return { baseline: (0,baseline/* baselineOf */.Bv)({ ...this.#loaded }), expired };
    }
    async save(updated) {
        const failures = [];
        for (const kind of records_status/* KINDS */.GW) {
            const [fresh, loaded] = [updated.parts[kind], this.#loaded[kind]];
            if (fresh) {
                await this.#unlessInterrupted(() => this.#update(kind, fresh)).catch((error) => {
                    failures.push(`The new ${kind} baseline could not be stored: ${(0,errors/* messageOf */.bD)(error)}`);
                });
            }
            else if (loaded) {
                await this.#unlessInterrupted(() => this.#carryForward(kind, loaded)).catch((error) => {
                    this.#warnings.push(`The ${kind} baseline is unchanged, and could not be stored again: ${(0,errors/* messageOf */.bD)(error)}`);
                });
            }
        }
        if (failures.length > 0)
            throw new Error(failures.join(' '));
        return this.#warnings;
    }
    async #update(kind, part) {
        // Another run may have finished since this one started.
        const { found } = await this.#look(kind);
        if (found && (0,baseline/* isLater */.d8)(found.part, part)) {
            this.#warnings.push(`The ${kind} baseline was not updated: a later run (${found.part.run.runId}) has set it.`);
            return;
        }
        await this.#write(kind, part, { artifact: this.#name(kind), cache: true });
    }
    /** Stores the latest part again, so that a long red streak cannot expire it. */
    async #carryForward(kind, loaded) {
        const { found, cached } = await this.#look(kind);
        const part = found && (0,baseline/* isLater */.d8)(found.part, loaded) ? found.part : loaded;
        await this.#write(kind, part, { artifact: (0,names/* copyName */.vC)(this.#name(kind)), cache: !cached || (0,baseline/* isLater */.d8)(part, cached) });
    }
    async #look(kind) {
        const { cache, history } = this.#places;
        const entry = await cache.read(this.#name(kind));
        const cached = entry && readPart(entry.text, kind, `cache entry ${entry.key}`);
        try {
            return { ...(await searchArtifacts(history, this.#name(kind), kind, cached)), cached: cached?.part };
        }
        catch (error) {
            if (error instanceof errors/* Refusal */.P_)
                throw error;
            return { found: cached, cached: cached?.part, lost: false, failure: explain(error) };
        }
    }
    /** Throws only if the part reached no place at all. */
    async #write(kind, part, to) {
        const { cache, artifacts } = this.#places;
        const text = JSON.stringify((0,baseline/* baselineOf */.Bv)({ [kind]: part }));
        const folder = (0,runner/* newTempPath */.Q)('baseline');
        await (0,promises_.mkdir)(folder, { recursive: true });
        await (0,promises_.writeFile)((0,external_node_path_.join)(folder, BASELINE_FILE), text);
        const failures = [];
        const failedAt = (place) => (error) => failures.push(`${place} failed (${(0,errors/* messageOf */.bD)(error)})`);
        if (to.cache)
            await cache.write(this.#name(kind), text).catch(failedAt('the cache'));
        await artifacts.upload(to.artifact, folder).catch(failedAt('the artifact upload'));
        if (failures.length === (to.cache ? 2 : 1)) {
            throw new Error(`${failures.join(' and ')}. Check the repository's storage quota and GitHub's status.`);
        }
        for (const failure of failures)
            this.#warnings.push(`The ${kind} baseline is stored only once: ${failure}.`);
    }
    #name(kind) {
        return (0,names/* baselineName */.Ri)(this.#places.config, kind);
    }
    /** A cancelled job has seconds left to write its summary, and the toolkit's retries take minutes. */
    #unlessInterrupted(work) {
        const { signal } = this.#places;
        return new Promise((resolve, reject) => {
            const stop = () => reject(new Error('The job was cancelled.'));
            if (signal.aborted)
                return stop();
            signal.addEventListener('abort', stop);
            work()
                .then(resolve, reject)
                .finally(() => signal.removeEventListener('abort', stop));
        });
    }
}
function explain(error) {
    const message = (0,errors/* messageOf */.bD)(error);
    const denied = [401, 403, 404].includes(Number(httpStatusOf(error))) && !/rate limit/i.test(message);
    return denied
        ? `GitHub refused the token (${message}). Give the job the permissions "actions: read" and "contents: read".`
        : `${message}. Re-run the job, and check GitHub's status if it happens again.`;
}

// EXTERNAL MODULE: ./node_modules/@actions/cache/lib/cache.js + 91 modules
var cache = __webpack_require__(18091);
;// CONCATENATED MODULE: ./lib/dist/github/cache.js




/** Named texts in the Actions cache. Keys are immutable, so each write has a new one and a read takes the newest. */
class Cache {
    #token;
    #run;
    constructor(runtimeToken, run) {
        this.#token = runtimeToken;
        this.#run = run;
    }
    /** Gives nothing for a miss, a denial and an outage alike: the toolkit does not tell them apart. */
    read(name) {
        return this.#through(name, async (file) => {
            const prefix = `${name}-run-`;
            const key = await (0,cache/* restoreCache */.P3)([file], prefix, [prefix]);
            const text = key && (await (0,promises_.readFile)(file, 'utf8').catch(() => undefined));
            return key && text !== undefined ? { key, text } : undefined;
        });
    }
    write(name, text) {
        return this.#through(name, async (file) => {
            await (0,promises_.writeFile)(file, text);
            const id = await (0,cache/* saveCache */.Io)([file], `${name}-run-${this.#run.id}-${this.#run.attempt}-${(0,external_node_crypto_.randomUUID)()}`);
            if (id === -1)
                throw new Error('it did not take the entry; the log says why');
        });
    }
    async #through(name, use) {
        // The path is part of an entry's identity. Only a relative one is the same on every runner.
        const file = `.${name}.json`;
        await (0,promises_.rm)(file, { force: true });
        try {
            return await (0,credentials/* withRuntimeToken */.w)(this.#token, () => use(file));
        }
        finally {
            await (0,promises_.rm)(file, { force: true });
        }
    }
}

;// CONCATENATED MODULE: ./lib/dist/github/services.js




/** The way in to the cache, artifact and REST clients. Import it lazily: they are large, and only a paid run needs them. */
function openServices(setting) {
    const { run, credentials, config, signal, log } = setting;
    const { runtimeToken, githubToken } = credentials;
    if (!runtimeToken) {
        log.warn('ACTIONS_RUNTIME_TOKEN is not set, so this is no GitHub runner: no baseline is compared or stored, and no report is uploaded.');
        return undefined;
    }
    const artifacts = new Artifacts(runtimeToken);
    const history = new History(run, githubToken, log);
    const store = new GitHubBaselineStore({
        config,
        cache: new Cache(runtimeToken, run),
        artifacts,
        history,
        signal,
        log,
    });
    return { store, artifacts };
}


/***/ }),

/***/ 72842:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Bv: () => (/* binding */ baselineOf),
/* harmony export */   d8: () => (/* binding */ isLater),
/* harmony export */   nk: () => (/* binding */ parseBaseline)
/* harmony export */ });
/* unused harmony export baselineSchema */
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(53339);
/* harmony import */ var _report_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(13395);
/* harmony import */ var _status_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(99231);
/* harmony import */ var _stored_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(75730);
/* harmony import */ var _trial_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(98301);





const BASELINE_FORMAT = 1;
const acceptedCase = zod__WEBPACK_IMPORTED_MODULE_4__/* .object */ .Ikc({
    id: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP(),
    /** Hash of the input, expectations, rubric and judge. Scores compare only where it is the same. */
    fingerprint: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP(),
    status: zod__WEBPACK_IMPORTED_MODULE_4__/* ["enum"] */ .k5n(['passed', 'failed']),
    scores: _trial_js__WEBPACK_IMPORTED_MODULE_3__/* .scoresSchema */ .j,
});
const part = zod__WEBPACK_IMPORTED_MODULE_4__/* .object */ .Ikc({
    run: _report_js__WEBPACK_IMPORTED_MODULE_0__/* .originSchema */ .ID.extend({ startedAt: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP() }),
    bindings: _report_js__WEBPACK_IMPORTED_MODULE_0__/* .bindingsSchema */ ._u,
    /** Hash of each rubric's text, by id. */
    rubrics: zod__WEBPACK_IMPORTED_MODULE_4__/* .record */ .g1P(zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP(), zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP()),
    cases: zod__WEBPACK_IMPORTED_MODULE_4__/* .array */ .YOg(acceptedCase),
});
const baselineSchema = zod__WEBPACK_IMPORTED_MODULE_4__/* .object */ .Ikc({
    formatVersion: zod__WEBPACK_IMPORTED_MODULE_4__/* .literal */ .euz(BASELINE_FORMAT),
    parts: zod__WEBPACK_IMPORTED_MODULE_4__/* .partialRecord */ .jgl(zod__WEBPACK_IMPORTED_MODULE_4__/* ["enum"] */ .k5n(_status_js__WEBPACK_IMPORTED_MODULE_1__/* .KINDS */ .GW), part),
});
function baselineOf(parts) {
    return { formatVersion: BASELINE_FORMAT, parts };
}
function parseBaseline(text, name) {
    return (0,_stored_js__WEBPACK_IMPORTED_MODULE_2__/* .parseStored */ .T)(text, name, {
        noun: 'baseline',
        version: BASELINE_FORMAT,
        schema: baselineSchema,
        remedy: 'Restore it, or delete it to start a new one.',
    });
}
/** Workflow runs are ordered by id, because a re-run of an old one starts late but tests old code. */
function isLater({ run: a }, { run: b }) {
    if (a.runId !== undefined && b.runId !== undefined && a.runId !== b.runId)
        return a.runId > b.runId;
    return a.startedAt > b.startedAt;
}


/***/ })

};
